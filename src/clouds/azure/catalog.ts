import type { ResourceType } from "../../support/object.ts";
import { type AzureKind, adapt } from "./adapt.ts";
import { armResource } from "./arm-resource.ts";
import { armKinds } from "./kinds/all.ts";

export const azureKinds: AzureKind[] = [...armKinds.map(adapt), armResource];

/** One of ASO's other kinds. It is never served: its objects are only referred to, and looked at for what they keep. */
export function foreignKind(type: ResourceType): AzureKind {
  const intrinsic = /^StorageAccounts[A-Z][a-z]+Service$/.test(type.kind) && { intrinsic: true, delete: undefined };
  return { ...armResource, ...type, ...intrinsic, versions: [type.version], fields: {}, specialize: undefined };
}
