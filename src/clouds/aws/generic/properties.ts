/* Edits of a resource's properties: values from references and Secrets, and the patch of an update. */

import { asJsonObject, isJsonObject, type Json, type JsonObject, sameJson } from "../../../util/json.ts";

/** Returns a copy with each value set at its dotted path, in which a number is a position in a list. */
export function withValues(properties: JsonObject, values: Json | undefined): JsonObject {
  const entries = Object.entries(asJsonObject(values)).sort(([one], [other]) =>
    one.localeCompare(other, "en", { numeric: true }),
  );
  return entries.reduce(
    (all, [path, value]) => asJsonObject(withValue(all, path.split("."), value ?? null)),
    properties,
  );
}

/** A position beyond the end of a list appends to it. */
function withValue(parent: Json | undefined, [step, ...deeper]: string[], value: Json): Json {
  if (step === undefined) return value;
  if (isJsonObject(parent) || !/^\d+$/.test(step))
    return { ...asJsonObject(parent), [step]: withValue(asJsonObject(parent)[step], deeper, value) };
  const items = Array.isArray(parent) ? parent : [];
  return items.toSpliced(Number(step), 1, withValue(items[Number(step)], deeper, value));
}

/** Returns a copy without the member at a dotted path, in which a number is a position in a list, and `*` is every one. */
export function without(properties: JsonObject, path: string): JsonObject {
  return asJsonObject(withoutMember(properties, path.split(".")));
}

function withoutMember(parent: Json, [step = "", ...deeper]: string[]): Json {
  if (Array.isArray(parent))
    return parent.map((item, index) => (step === "*" || step === String(index) ? withoutMember(item, deeper) : item));
  if (!isJsonObject(parent)) return parent;
  const { [step]: member, ...others } = parent;
  if (member === undefined || deeper.length === 0) return others;
  const rest = withoutMember(member, deeper);
  return sameJson(rest, {}) ? others : { ...others, [step]: rest };
}

const KEY_ARN = /^arn:[\w-]+:kms:[\w-]+:\d+:(key|alias)\/[\w/-]+$/;
const KEY_NAME = /^(alias\/[\w/-]+|mrk-[\da-f]{32}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$/;

/** No schema says which properties name a KMS key. A key's ARN counts anywhere, and its id or alias by the property's name. */
export function keysIn(value: Json | undefined, name = ""): string[] {
  if (typeof value === "string")
    return KEY_ARN.test(value) || (KEY_NAME.test(value) && /key|kms|cmk/i.test(name)) ? [value] : [];
  const entries = Array.isArray(value)
    ? value.map((item) => [name, item] as const)
    : Object.entries(asJsonObject(value));
  const named = entries.filter(([inner]) => inner !== "Statement").flatMap(([inner, member]) => keysIn(member, inner));
  return [...new Set(named)].sort();
}

export interface PatchOperation {
  op: "add" | "remove" | "replace";
  path: string;
  value?: Json;
}

/** The JSON Patch from `live` to `wanted`. A list is replaced whole, since AWS may hold its items in another order. */
export function patchBetween(live: JsonObject, wanted: JsonObject, prefix = ""): PatchOperation[] {
  return Object.keys({ ...live, ...wanted }).flatMap((name): PatchOperation[] => {
    const [before, value] = [live[name], wanted[name]];
    const path = `${prefix}/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
    if (sameJson(before, value)) return [];
    if (value === undefined) return [{ op: "remove", path }];
    if (isJsonObject(before) && isJsonObject(value)) return patchBetween(before, value, path);
    return [{ op: before === undefined ? "add" : "replace", path, value }];
  });
}
