import { defaultOf, isResettable, type Leaf, leavesOf } from "../../kind/field.ts";
import type { Kind } from "../../kind/kind.ts";
import { getPath, isWithin, type Json, type JsonObject } from "../../util/json.ts";
import type { Protection } from "./protections.ts";

/** A managed field, and the value that it should have. */
export interface DesiredField extends Leaf {
  value: Json | undefined;
  /** The user removed the field: it is reset once, and then no longer managed. */
  removed: boolean;
  /** The spec has no value for the field, not even an empty one. */
  omitted?: boolean;
  /** The live values that `keepProtections` merged into `value`. */
  protections?: Protection[];
  /** `value` before that merge. */
  unprotected?: Json;
}

export interface ManagedFields {
  /** The paths in the claim. */
  managedPaths: readonly string[];
  /** We created the resource. */
  created: boolean;
  /** Paths to leave alone: those that the user has us ignore, and those whose values are unknown. */
  excluded: readonly string[];
}

/** The managed fields, which we compare and write. Any other field is left as the cloud has it. */
export function desiredFieldsOf(kind: Kind, spec: JsonObject, managedFields: ManagedFields): DesiredField[] {
  return leavesOf(kind.fields)
    .filter(
      ({ path, field }) =>
        field.writeOnly !== "request-only" && !managedFields.excluded.some((excluded) => isWithin(path, excluded)),
    )
    .map((leaf) => desiredFieldOf(leaf, getPath(spec, leaf.path), managedFields))
    .filter((desired) => desired !== undefined);
}

function desiredFieldOf(
  leaf: Leaf,
  declared: Json | undefined,
  { managedPaths, created }: ManagedFields,
): DesiredField | undefined {
  const { path, field } = leaf;
  if (declared !== undefined && declared !== null && (declared !== "" || field.emptyIsValue))
    return { ...leaf, value: declared, removed: false };
  const value = defaultOf(field);
  const omitted = declared !== "";
  const implied = field.whenOmitted === "enforce" || (field.whenOmitted === "enforce-if-created" && created);
  if (implied || (!omitted && value !== undefined)) return { ...leaf, value, removed: false, omitted };
  return isResettable(field) && managedPaths.includes(path) ? { ...leaf, value, removed: true, omitted } : undefined;
}

/** The paths that a spec makes managed, before anything is known of the resource. */
export function declaredPaths(kind: Kind, spec: JsonObject, ignored: readonly string[]): string[] {
  return desiredFieldsOf(kind, spec, { managedPaths: [], created: false, excluded: ignored })
    .filter(({ path }) => getPath(spec, path) !== undefined)
    .map(({ path }) => path)
    .sort();
}
