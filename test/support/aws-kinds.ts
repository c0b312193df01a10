import { isAddedKind } from "../../src/registry/added-kinds.ts";
import { awsKinds } from "../../src/registry/all-kinds.ts";
import { findKind } from "../../src/registry/registry.ts";

/** As in a flag, a name that several services have stands for the kind that was served first. */
export function kindCalled(name: string) {
  const named = awsKinds.filter(({ kind }) => kind === name);
  return named.find((kind) => !isAddedKind(findKind(kind))) ?? named[0];
}
