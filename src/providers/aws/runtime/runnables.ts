import type { ManagerHandle, Runnable } from "../../../controller/runnable.ts";
import type { MayCross } from "../../../dialects/ack/field-export.ts";
import { sharesWith } from "../../../dialects/common/sharing.ts";
import { AdoptedResourceReconciler } from "./adopted-resource.ts";
import { FieldExportReconciler } from "./field-export.ts";

export interface RuntimeOptions {
  crossNamespace: boolean;
  fieldExports: boolean;
}

/** The controllers of ACK's runtime kinds, which stand for no cloud resource. */
export function runtimeRunnables({ crossNamespace, fieldExports }: RuntimeOptions): Runnable[] {
  const adoptions: Runnable = (handle) =>
    new AdoptedResourceReconciler(handle, mayCrossIn(handle, crossNamespace)).controller;
  const exports: Runnable = (handle) =>
    new FieldExportReconciler(handle, mayCrossIn(handle, crossNamespace)).controller;
  return fieldExports ? [adoptions, exports] : [adoptions];
}

export function mayCrossIn({ manager }: ManagerHandle, crossNamespace: boolean): MayCross {
  if (crossNamespace) return async () => true;
  return async (from, into) => {
    const namespace = await manager.namespaces.get(into);
    return namespace instanceof Error ? namespace : sharesWith(namespace, from);
  };
}
