/* Secrets that lie within a leaf, such as the passwords in a list of registries. */

import { isJsonObject, type Json, mapValues } from "../util/json.ts";
import { type Field, isUnreadable } from "./field.ts";

export const SENSITIVE = "(sensitive)";

const knownFields = new WeakMap<Field, boolean>();

/** Whether the field is a secret, or has one at any depth. */
export function hasSecret(field: Field): boolean {
  const inner = field.items ? [field.items] : Object.values(field.members ?? {});
  const result = knownFields.get(field) ?? (field.secret === true || inner.some(hasSecret));
  knownFields.set(field, result);
  return result;
}

/** Whether a read cannot show all of the leaf, so that the version which was last sent is recorded. */
export function isVersioned(field: Field): boolean {
  return isUnreadable(field) || hasSecret(field);
}

/** Replaces each secret in a resolved value with `SENSITIVE`. */
export function maskSecrets(field: Field | undefined, value: Json | undefined): Json | undefined {
  if (field === undefined || value === undefined || !hasSecret(field)) return value;
  if (field.secret) return SENSITIVE;
  if (Array.isArray(value)) return value.map((item) => maskSecrets(field.items, item) ?? null);
  if (!isJsonObject(value)) return value;
  return mapValues(value, (member, name) => maskSecrets(field.items ?? field.members?.[name], member));
}
