/* Converts between the spec's shape and ARM's. A field whose `wire` is empty stands for the whole enclosing object. */

import { asJsonObject, isJsonObject, type Json, type JsonObject, mapValues } from "../../util/json.ts";
import type { ArmField, ArmMembers } from "./fields.ts";
import { sameName } from "./id.ts";
import { getAt, setAt, type WirePath, wirePathOf } from "./paths.ts";

export function onWire(members: ArmMembers): [name: string, path: WirePath, field: ArmField][] {
  return Object.entries(members)
    .filter(([, field]) => field.writeOnly !== "request-only")
    .map(([name, field]) => [name, wirePathOf(name, field.wire), field]);
}

/** Whether an ARM object is this alternative. One that names none is the `Default`, and a plain field fits any. */
export function isVariant({ variant }: Pick<ArmField, "variant">, body: Json | undefined): boolean {
  return variant === undefined || sameName(String(getAt(body, [variant.key]) ?? "Default"), variant.value);
}

export function withDiscriminator({ variant }: ArmField, body: JsonObject): JsonObject {
  return variant ? { [variant.key]: variant.value, ...body } : body;
}

/** Applies a function to the items of a list, or the values of a map. */
export function mapItems(value: Json, map: (item: Json) => Json): Json {
  if (Array.isArray(value)) return value.map(map);
  return isJsonObject(value) ? mapValues(value, (item) => map(item ?? null)) : value;
}

export function toWire(members: ArmMembers, spec: JsonObject): JsonObject {
  return onWire(members).reduce((body: JsonObject, [name, path, field]) => {
    const value = spec[name] ?? undefined;
    return value === undefined || refersToNothing(field, value) ? body : setAt(body, path, valueToWire(field, value));
  }, {});
}

/** `{armId: none}` resolves to an empty id. */
function refersToNothing({ reference, members }: ArmField, value: Json): boolean {
  return reference ? value === "" : members?.reference !== undefined && asJsonObject(value).reference === "";
}

export function valueToWire(field: ArmField, value: Json): Json {
  const { codec, members, items } = field;
  if (codec) return codec.toWire(value);
  if (members) return withDiscriminator(field, toWire(members, asJsonObject(value)));
  return items ? mapItems(value, (item) => valueToWire(items, item)) : value;
}

/** Converts an ARM body to a spec. Secrets, and members for which the spec has no field, are dropped. */
export function fromWire(members: ArmMembers, body: JsonObject): JsonObject {
  const entries = onWire(members).flatMap(([name, path, field]) => {
    const value = field.secret ? undefined : getAt(body, path);
    return value === undefined || !isVariant(field, value) ? [] : [[name, valueFromWire(field, value)]];
  });
  return Object.fromEntries(entries);
}

function valueFromWire({ codec, members, items }: ArmField, value: Json): Json {
  if (codec) return codec.fromWire(value);
  if (members) return fromWire(members, asJsonObject(value));
  return items ? mapItems(value, (item) => valueFromWire(items, item)) : value;
}

/**
 * An ARM body without the members that the spec takes from Secrets, which some resource providers return, and without
 * those that are always `sensitive`.
 */
export function withoutSecretFields(members: ArmMembers, body: JsonObject): JsonObject {
  return onWire(members).reduce((rest, [, path, field]) => {
    const value = hasHidden(field) ? getAt(rest, path) : undefined;
    if (value === undefined || !isVariant(field, value)) return rest;
    return setAt(rest, path, isHidden(field) ? undefined : withoutSecretValues(field, value));
  }, body);
}

function isHidden({ secret, sensitive }: ArmField): boolean {
  return secret === true || sensitive === true;
}

function hasHidden(field: ArmField): boolean {
  return isHidden(field) || (field.items ? [field.items] : Object.values(field.members ?? {})).some(hasHidden);
}

function withoutSecretValues({ members, items }: ArmField, value: Json): Json {
  if (members) return withoutSecretFields(members, asJsonObject(value));
  return items ? mapItems(value, (item) => withoutSecretValues(items, item)) : value;
}
