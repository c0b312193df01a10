import {
  asJsonObject,
  asList,
  filterEntries,
  isEmpty,
  isJsonObject,
  type Json,
  type JsonObject,
  mapValues,
  nonEmptyString,
  parseJson,
} from "../../util/json.ts";
import type { GroupKind } from "../../util/object.ts";
import type { AsoField, AsoKind } from "./kind.ts";

export const PROPERTY_BAG = "$propertyBag";

type AsoMembers = Record<string, AsoField>;

export interface Translation {
  /** The spec in the engine's terms, without `originalVersion`, and with only those options that steer calls. */
  spec: JsonObject;
  problems: string[];
}

/**
 * ASO keeps a field that its storage version lacks in `$propertyBag`, under its Go name: a string as it is, anything
 * else as JSON. A field in the object itself wins over the bag.
 */
export function unpackBags(members: AsoMembers, { [PROPERTY_BAG]: bag, ...declared }: JsonObject): JsonObject {
  const bagged = Object.entries(asJsonObject(bag)).flatMap(([key, text]) => {
    const name = namesOf(members).find((candidate) => candidate.toLowerCase() === key.toLowerCase());
    const parsed = parseJson(String(text));
    const isText =
      members[name ?? ""]?.type === "string" && !members[name ?? ""]?.reference && !members[name ?? ""]?.secret;
    return name === undefined
      ? []
      : [[name, parsed === undefined || (isText && typeof parsed !== "string") ? text : parsed]];
  });
  return mapValues<Json | undefined, Json | undefined>({ ...Object.fromEntries(bagged), ...declared }, (value, name) =>
    unpackValue(members[name], value),
  );
}

function namesOf(members: AsoMembers): string[] {
  return Object.entries(members).flatMap(([name, { fromConfig }]) => (fromConfig ? [name, fromConfig] : [name]));
}

function unpackValue(field: AsoField | undefined, value: Json | undefined): Json | undefined {
  if (field?.members && isJsonObject(value)) return unpackBags(field.members, value);
  if (field?.items && Array.isArray(value)) return value.map((item) => unpackValue(field.items, item) ?? null);
  if (field?.items?.members && isJsonObject(value)) return mapValues(value, (item) => unpackValue(field.items, item));
  return value;
}

export function translateSpec(kind: AsoKind, declared: JsonObject): Translation {
  const { operatorSpec, originalVersion: _version, ...fields } = unpackBags(kind.fields, declared);
  const options = filterEntries(
    asJsonObject(operatorSpec),
    (name) => kind.operatorOptions[name]?.writeOnly === "request-only",
  );
  const spec = isEmpty(options) ? fields : { ...fields, operatorSpec: options };
  const problems: string[] = [];
  const translate: Respell = (field, value, path) =>
    translateReference(kind, field, asJsonObject(value), path, problems);
  return { spec: mapReferences(kind, spec, translate), problems };
}

/** The inverse of `translateSpec`. */
export function declareSpec(kind: AsoKind, spec: JsonObject): JsonObject {
  return mapReferences(kind, spec, ({ reference }, value) => {
    if (!isJsonObject(value)) return { armId: value };
    const { group, kind, name } = asJsonObject(value.from);
    return reference?.target ? { name } : { group, kind, name };
  });
}

type Respell = (field: AsoField, value: Json, path: string) => Json;

function mapReferences(kind: AsoKind, spec: JsonObject, respell: Respell): JsonObject {
  const visit = (field: AsoField | undefined, value: Json | undefined, path: string): Json | undefined => {
    if (field === undefined || value === undefined || value === null) return value;
    if (field.reference) return respell(field, value, path);
    const { members, items } = field;
    if (members)
      return mapValues(asJsonObject(value), (member, name) => visit(members[name], member, `${path}.${name}`));
    if (items === undefined || field.secret) return value;
    if (field.type === "map")
      return mapValues(asJsonObject(value), (item, key) => visit(items, item, `${path}[${key}]`));
    return asList(value).map((item, index) => visit(items, item, `${path}[${index}]`) ?? null);
  };
  return asJsonObject(visit({ type: "object", members: kind.fields }, spec, "spec"));
}

/** Converts an `armId` or a `wellKnownName` to that plain value, and an object's name to the engine's `{from}`. */
function translateReference(
  kind: AsoKind,
  field: AsoField,
  declared: JsonObject,
  path: string,
  problems: string[],
): Json {
  const ways = ["name", "armId", ...(field.byName ? ["wellKnownName"] : [])];
  const given = ways.filter((way) => nonEmptyString(declared[way]));
  if (given.length !== 1) problems.push(`${path} needs exactly one of ${ways.join(", ")}`);
  const { name, armId, wellKnownName } = mapValues(declared, nonEmptyString);
  // Omitting a reference that protects changes nothing, so `none` is the way to clear it.
  if (armId === "none" && field.protects) return "";
  if (armId && !armId.startsWith("/")) problems.push(`${path}.armId must start with /, as in /subscriptions/ID`);
  if (name === undefined) return armId?.replace(/(?<=.)\/$/, "") ?? wellKnownName ?? "";
  const target =
    field.reference?.target ?? namedKind(declared, field.reference?.container ? kind.defaultOwner : undefined);
  if (target === undefined) problems.push(`${path} needs group and kind beside name`);
  return { from: { ...target, name } };
}

function namedKind(declared: JsonObject, fallback: GroupKind | undefined): GroupKind | undefined {
  const [group, kind] = [nonEmptyString(declared.group), nonEmptyString(declared.kind)];
  if (group && kind) return { group, kind };
  return group || kind ? undefined : fallback;
}
