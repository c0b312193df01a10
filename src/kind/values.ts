import { type Json, type JsonObject, mapValues } from "../util/json.ts";
import { timestamp } from "../util/text.ts";
import { type Field, isUnreadable, type Members } from "./field.ts";

/** Takes a field's value from the object that holds it in an API's reply. */
type Picker = (given: Record<string, unknown>, name: string, field: Field) => unknown;

/** Takes from a reply what the fields describe, as JSON, and drops the rest. Write-only values are dropped too. */
export function valuesIn(members: Members, reply: object, pick: Picker = (given, name) => given[name]): JsonObject {
  const given: Record<string, unknown> = { ...reply };
  const entries = Object.entries(members).map(([name, field]) => [name, toJson(field, pick(given, name, field), pick)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function toJson(field: Field, value: unknown, pick: Picker): Json | undefined {
  const { members, items } = field;
  if (isUnreadable(field)) return undefined;
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return value;
  if (typeof value !== "object" || value === null) return undefined;
  if (value instanceof Date) return timestamp(value);
  if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
  if (members) return valuesIn(members, value, pick);
  if (items === undefined) return undefined;
  if (Array.isArray(value)) return value.map((item) => toJson(items, item, pick) ?? null);
  return mapValues<unknown, Json | undefined>({ ...value }, (item) => toJson(items, item, pick));
}
