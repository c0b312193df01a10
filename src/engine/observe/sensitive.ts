/** Live values that commonly hold secrets, which are shown only where the manifest has them too. */

import { type Field, type Leaf, leavesOf, type Members } from "../../kind/field.ts";
import { SENSITIVE } from "../../kind/secrets.ts";
import {
  asJsonObject,
  asList,
  getPath,
  isEmpty,
  isJsonObject,
  type Json,
  type JsonObject,
  mapValues,
} from "../../util/json.ts";

/** Replaces with `SENSITIVE` each possible secret that `declared`, the manifest's value, does not also contain. */
export function maskValue(field: Field, value: Json | undefined, declared: Json | undefined): Json | undefined {
  if (value === undefined || !isSensitive(field)) return value;
  const known = new Set(scalarsIn(declared));
  return maskWithin(field, value, (text) => known.has(text));
}

/** `maskValue` for a whole spec. */
export function maskSpec(members: Members, live: JsonObject, declared: JsonObject): JsonObject {
  return mapValues(live, (value, name) => {
    const field = members[name];
    return field ? maskValue(field, value, declared[name]) : value;
  });
}

/** Whether the value has a possible secret that the manifest's value does not. */
export function hidesSecrets(field: Field, value: Json | undefined, declared?: Json): boolean {
  const masked = isSensitive(field) && maskValue(field, value, declared);
  return masked !== false && scalarsIn(masked).includes(SENSITIVE);
}

/**
 * The fields that adoption and import leave out. A list is left out whole, since an item without its secret would clear
 * the secret.
 */
export function leavesWithSecrets(members: Members, live: JsonObject): Leaf[] {
  return leavesOf(members).filter(({ path, field }) => hidesSecrets(field, getPath(live, path)));
}

const knownFields = new WeakMap<Field, boolean>();

function isSensitive(field: Field): boolean {
  const inner = field.items ? [field.items] : Object.values(field.members ?? {});
  const result = knownFields.get(field) ?? (Boolean(field.sensitive) || inner.some(isSensitive));
  knownFields.set(field, result);
  return result;
}

function maskWithin(field: Field, value: Json, isKnown: (text: string) => boolean): Json {
  const { sensitive, members, items } = field;
  if (typeof sensitive === "function" ? sensitive(value) : sensitive) return maskScalars(value, isKnown);
  if (Array.isArray(value)) return items ? value.map((item) => maskWithin(items, item, isKnown)) : value;
  if (!isJsonObject(value)) return value;
  return mapValues(value, (member, name) => {
    const inner = items ?? members?.[name];
    return inner && member !== undefined ? maskWithin(inner, member, isKnown) : member;
  });
}

/** A map's keys stay, so that a plan can still say which entry differs. */
function maskScalars(value: Json, isKnown: (text: string) => boolean): Json {
  if (Array.isArray(value)) return value.map((item) => maskScalars(item, isKnown));
  if (isJsonObject(value)) return mapValues(value, (member) => member && maskScalars(member, isKnown));
  return isEmpty(value) || isKnown(String(value)) ? value : SENSITIVE;
}

function scalarsIn(value: Json | undefined): string[] {
  if (value === undefined || value === null) return [];
  if (typeof value !== "object") return [String(value)];
  return [...asList(value), ...Object.values(asJsonObject(value))].flatMap(scalarsIn);
}
