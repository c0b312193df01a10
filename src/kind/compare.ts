import { asJsonObject, asList, canonical, type Json, type JsonObject, mapValues } from "../util/json.ts";
import { defaultOf, type Field, isChoice, isMarker } from "./field.ts";

/**
 * Whether two values of a field mean the same. An absent or empty value equals the default, unless the field is a
 * marker.
 */
export function sameMeaning(field: Field, left: Json | undefined, right: Json | undefined): boolean {
  return canonical(meaningOf(field, left)) === canonical(meaningOf(field, right));
}

/** One form for all spellings of a value. */
export function meaningOf(field: Field, value: Json | undefined): Json {
  const present = value === undefined || value === null || value === "" ? defaultOf(field) : value;
  if (field.normalize && present !== undefined && present !== "") return field.normalize(present);
  if (present === undefined && isMarker(field)) return null;
  if (field.members && !field.normalize) return meaningOfMembers(field, asJsonObject(present));
  if (present === undefined || present === "") return null;
  if (field.type === "list") return meaningOfList(field, asList(present));
  if (field.type === "map") return meaningOfMap(field, asJsonObject(present));
  return meaningOfScalar(field, present);
}

/** A secret member has no part in the meaning, since no read shows it. */
function meaningOfMembers(field: Field, value: JsonObject): Json {
  const choice = isChoice(field);
  return mapValues(field.members ?? {}, (member, name) =>
    member.secret ? null : meaningOf(choice && member.members ? { ...member, marker: true } : member, value[name]),
  );
}

function meaningOfList({ items, unordered }: Field, values: Json[]): Json {
  const meanings = values.map((value) => (items ? meaningOf(items, value) : value));
  return unordered ? [...new Set(meanings.map(canonical))].sort() : meanings;
}

function meaningOfMap({ items }: Field, entries: JsonObject): Json {
  return mapValues(entries, (value) => (items ? meaningOf(items, value) : value));
}

function meaningOfScalar({ stringOf }: Field, value: Json): Json {
  const text = typeof value === "object" ? canonical(value) : String(value);
  if (stringOf === "boolean") return text.toLowerCase();
  return stringOf === "number" && /^\d+$/.test(text) ? text.replace(/^0+(?=\d)/, "") : text;
}
