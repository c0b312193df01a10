import { Terminal } from "../../kind/errors.ts";
import {
  asJsonObject,
  asList,
  type Json,
  type JsonObject,
  mapValues,
  nonEmptyString,
  type StringMap,
} from "../../util/json.ts";
import { ensure } from "../../util/memo.ts";
import { quote } from "../../util/text.ts";
import { object, text } from "../common/schema.ts";
import type { AsoKind } from "./kind.ts";

export const EXPORT_FAILED = "FailedWritingAdditionalKubernetesObjects";

export type DestinationKind = "Secret" | "ConfigMap";

/** One entry of `operatorSpec`. */
export interface Export {
  /** Such as `spec.operatorSpec.secrets.key1`. */
  path: string;
  kind: DestinationKind;
  name: string;
  key?: string;
  /**
   * Whether the entry's value, annotations and labels are CEL expressions. Otherwise `value` names one of the kind's
   * exports.
   */
  computed: boolean;
  value: string;
  annotations: StringMap;
  labels: StringMap;
}

/** An entry with its values filled in. */
export interface FilledExport extends Omit<Export, "value"> {
  value: string | StringMap;
}

/** All that one Secret or ConfigMap should hold. */
export interface Content {
  kind: DestinationKind;
  name: string;
  data: StringMap;
  annotations: StringMap;
  labels: StringMap;
}

const SECTIONS = [
  { kind: "Secret", named: "secrets", computed: "secretExpressions", inputs: "self and secret" },
  { kind: "ConfigMap", named: "configMaps", computed: "configMapExpressions", inputs: "self" },
] as const;

export function exportNames({ exports }: AsoKind, destination: DestinationKind): string[] {
  if (destination === "ConfigMap") return Object.keys({ ...exports.configMaps, ...exports.lookups });
  return [...Object.keys(exports.secrets), ...(exports.keys ?? []).flatMap(({ names }) => names)];
}

/** The members of `operatorSpec` that ask for Secrets and ConfigMaps. */
export function operatorSpecSchema(kind: AsoKind): JsonObject {
  const schema: JsonObject = {};
  for (const { kind: destination, named, computed, inputs } of SECTIONS) {
    const entries = exportNames(kind, destination).map((name) => [name, namedSchema(destination, name)]);
    const field = destination === "ConfigMap" ? (kind.exports.configMapsField ?? named) : named;
    if (entries.length > 0) schema[field] = object(`Values to put into ${destination}s.`, Object.fromEntries(entries));
    schema[computed] = {
      type: "array",
      description: `Values to compute and put into ${destination}s.`,
      items: computedSchema(destination, inputs),
    };
  }
  return schema;
}

function strings(description: string): JsonObject {
  return { type: "object", description, additionalProperties: { type: "string" } };
}

function namedSchema(destination: DestinationKind, name: string): JsonObject {
  const properties = {
    name: text(`The ${destination}, in this namespace.`),
    key: text("The key in it."),
    annotations: strings("Annotations for it."),
    labels: strings("Labels for it."),
  };
  return { ...object(`Where to put ${name}.`, properties), required: ["key", "name"] };
}

function computedSchema(destination: DestinationKind, inputs: string): JsonObject {
  const properties = {
    name: text(`The ${destination}, in this namespace.`),
    key: text("The key in it. Leave it out if the value is a map."),
    value: text(`A CEL expression over ${inputs} that gives a string, or a map of strings.`),
    annotations: strings("Annotations for it, each a CEL expression."),
    labels: strings("Labels for it, each a CEL expression."),
  };
  return { ...object("An expression, and where to put its value.", properties), required: ["name", "value"] };
}

export function exportsOf(spec: JsonObject | undefined): Export[] {
  const operatorSpec = asJsonObject(spec?.operatorSpec);
  const spelt = (field: string): string => (field.toLowerCase() in operatorSpec ? field.toLowerCase() : field);
  return SECTIONS.flatMap(({ kind, named, computed }) => [
    ...Object.entries(asJsonObject(operatorSpec[spelt(named)]))
      .filter(([name]) => !name.startsWith("$"))
      .map(([name, entry]) => ({ ...readEntry(`${spelt(named)}.${name}`, entry), kind, computed: false, value: name })),
    ...asList(operatorSpec[computed]).map((entry, index) => ({
      ...readEntry(`${computed}[${index}]`, entry),
      kind,
      computed: true,
    })),
  ]);
}

function readEntry(path: string, entry: Json | undefined): Omit<Export, "kind" | "computed"> {
  const { name, key, value, annotations, labels } = asJsonObject(entry);
  return {
    path: `spec.operatorSpec.${path}`,
    name: nonEmptyString(name) ?? "",
    key: nonEmptyString(key),
    value: nonEmptyString(value) ?? "",
    annotations: mapValues(asJsonObject(annotations), String),
    labels: mapValues(asJsonObject(labels), String),
  };
}

export function exportFailure(message: string): Terminal {
  return new Terminal(message, EXPORT_FAILED);
}

/**
 * Joins the entries that share a destination. Throws `Terminal` for a conflict, with a message that quotes no exported
 * value.
 */
export function contentsOf(entries: FilledExport[]): Content[] {
  const groups = new Map<string, [FilledExport, ...FilledExport[]]>();
  for (const entry of entries) {
    const group = ensure(groups, `${entry.kind} ${entry.name}`, (): [FilledExport] => [entry]);
    if (!group.includes(entry)) group.push(entry);
  }
  return [...groups.values()].map((group) => ({
    kind: group[0].kind,
    name: checkedName(group[0]),
    data: join(group, "key", dataOf),
    annotations: join(group, "annotation", ({ annotations }) => annotations),
    labels: join(group, "label", ({ labels }) => labels),
  }));
}

function checkedName({ path, kind, name }: FilledExport): string {
  if (/^[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?$/.test(name)) return name;
  throw exportFailure(`${path}.name cannot name a ${kind}. Use lower-case letters, digits, - and .`);
}

function dataOf({ path, key, value }: FilledExport): StringMap {
  if (typeof value !== "string" && key) throw exportFailure(`${path} gives a map, which has its own keys. Remove key`);
  if (typeof value === "string" && !key) throw exportFailure(`${path} gives a string. Add the key to put it under`);
  const data = typeof value === "string" ? { [String(key)]: value } : value;
  if (Object.keys(data).every((each) => /^[-.\w]{1,253}$/.test(each))) return data;
  throw exportFailure(`${path} has a key that Kubernetes does not allow. Use letters, digits, -, _ and .`);
}

/**
 * Merges one part of the entries. Several may set an annotation or a label to the same value, but no two may write the
 * same data key.
 */
function join(group: FilledExport[], what: string, partOf: (entry: FilledExport) => StringMap): StringMap {
  const joined = new Map<string, { value: string; path: string }>();
  for (const entry of group) {
    for (const [name, value] of Object.entries(partOf(entry))) {
      const earlier = joined.get(name);
      if (earlier && (what === "key" || earlier.value !== value)) {
        const which = what === "key" && !entry.key ? "one key" : `the ${what} ${quote(name)}`;
        throw exportFailure(
          `${earlier.path} and ${entry.path} both set ${which} of the ${entry.kind} ${entry.name}. Change one of them`,
        );
      }
      joined.set(name, { value, path: entry.path });
    }
  }
  return Object.fromEntries([...joined].map(([name, { value }]) => [name, value]));
}
