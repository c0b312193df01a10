/* Joins the specs of a kind's versions into one tree of fields. */

import type { DataType, FieldData } from "../../src/clouds/azure/aso/data.ts";
import { filterEntries, mapValues } from "../../src/util/json.ts";
import { type DescribedField, type DescribedShape, fieldOf, type Shapes, shapeOf } from "./described.ts";

type Fields = Record<string, FieldData>;

/** One api-version's value of something. */
export type Versioned<Value> = [apiVersion: string, value: Value];

/** Where versions disagree on a type, the later one in this list takes the values of both. */
const WIDENING: DataType[][] = [
  ["integer", "number"],
  ["string", "enum"],
  ["string", "json"],
];

/** The fields of one version. A `NAMEFromConfig` becomes a fact of `NAME`. */
export function fieldsOf(shapes: Shapes, { fields, union }: DescribedShape): Fields {
  const all = mapValues(fields, fieldOf);
  const standsIn = (name: string, type: string): true | undefined =>
    Object.values(all).some((other) => other.insteadOf === name && other.type === type) || undefined;
  return mapValues(
    filterEntries(all, (_name, { type }) => type !== "configMap"),
    (field, name) => ({
      ...dataOf(shapes, field),
      fromConfig: standsIn(name, "configMap"),
      fromSecret: standsIn(name, "secret"),
      ...(union && field.case && { wire: "", variant: { key: union, value: field.case } }),
    }),
  );
}

function dataOf(shapes: Shapes, field: DescribedField): FieldData {
  const { type, wire, required, items } = field;
  const shape = shapeOf(shapes, type);
  return {
    type: shape ? "object" : typeOf(field),
    wire,
    required,
    byName: type === "wellKnownReference" || undefined,
    members: shape && fieldsOf(shapes, shape),
    items: items && type !== "identities" ? dataOf(shapes, fieldOf(items)) : undefined,
  };
}

function typeOf({ type, enum: values }: DescribedField): DataType {
  if (type === "wellKnownReference") return "reference";
  return (type === "string" && values ? "enum" : type) as DataType;
}

/** `versions` are the oldest first. Each field records the api-versions that have its parent but lack it. */
export function joinFields(versions: Versioned<Fields>[], path: string): Fields {
  const names = new Set(versions.flatMap(([, fields]) => Object.keys(fields)));
  const entries = [...names].sort().map((name) => {
    const present = versions.flatMap(([api, fields]): Versioned<FieldData>[] =>
      fields[name] ? [[api, fields[name]]] : [],
    );
    const apiVersions = versions.map(([api]) => api);
    return [name, joinField(present, apiVersions, `${path}.${name}`)];
  });
  return Object.fromEntries(entries);
}

function joinField(present: Versioned<FieldData>[], apiVersions: string[], path: string): FieldData {
  const fields = present.map(([, field]) => field);
  const own = present.map(([api]) => api);
  const [since = ""] = own;
  const missingFrom = apiVersions.slice(apiVersions.indexOf(since)).filter((api) => !own.includes(api));
  const fromConfigSince = present.find(([, field]) => field.fromConfig)?.[0];
  const some = (fact: "byName" | "fromConfig" | "fromSecret"): true | undefined =>
    fields.some((field) => field[fact]) || undefined;
  const members = present.flatMap(([api, { members }]): Versioned<Fields>[] => (members ? [[api, members]] : []));
  const items = present.flatMap(([api, { items }]): Versioned<FieldData>[] => (items ? [[api, items]] : []));
  if (new Set(fields.map(({ wire }) => wire)).size > 1) throw new Error(`${path} has several places in ARM's JSON`);
  return {
    type: joinTypes(fields, path),
    wire: fields[0]?.wire,
    variant: fields[0]?.variant,
    required: (own.length === apiVersions.length && fields.every(({ required }) => required)) || undefined,
    since: since === apiVersions[0] ? undefined : since,
    missingFrom: missingFrom.length > 0 ? missingFrom : undefined,
    byName: some("byName"),
    fromConfig: some("fromConfig"),
    fromConfigSince: fromConfigSince === since ? undefined : fromConfigSince,
    fromSecret: some("fromSecret"),
    members: members.length > 0 ? joinFields(members, path) : undefined,
    items: items.length > 0 ? joinField(items, own, path) : undefined,
  };
}

function joinTypes(fields: FieldData[], path: string): DataType {
  const types = [...new Set(fields.map(({ type }) => type))];
  const joined = types.length === 1 ? types : WIDENING.find((pair) => types.every((type) => pair.includes(type)));
  const widest = joined?.at(-1);
  if (widest === undefined)
    throw new Error(`${path} has the types ${types.join(" and ")}, which one schema cannot serve`);
  return widest;
}

/** The fields that one api-version has in a joined tree, as `fieldsOf` would give them. */
export function fieldsAt(joined: Fields, apiVersion: string): Fields {
  const fieldAt = ({ members, items, fromConfig, fromConfigSince = "", ...field }: FieldData): FieldData => ({
    ...field,
    fromConfig: fromConfigSince <= apiVersion ? fromConfig : undefined,
    members: members && fieldsAt(members, apiVersion),
    items: items && fieldAt(items),
  });
  const isPresent = ({ since = "", missingFrom = [] }: FieldData): boolean =>
    since <= apiVersion && !missingFrom.includes(apiVersion);
  return mapValues(
    filterEntries(joined, (_name, field) => isPresent(field)),
    fieldAt,
  );
}
