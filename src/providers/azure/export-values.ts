import type { AsoKind } from "../../dialects/aso/kind.ts";
import { type Export, exportFailure, exportNames, type FilledExport } from "../../dialects/aso/operator-spec.ts";
import { apiVersionOf } from "../../kube/types.ts";
import { asJsonObject, type JsonObject, mapValues, type StringMap } from "../../util/json.ts";
import type { KubeObject } from "../../util/object.ts";
import { type CelOutcome, type CelTask, type Expression, secretsReadBy } from "./cel/evaluate.ts";

export interface ExportRequest {
  /** The kind as specialized for the object, so that calls have the object's api-version. */
  kind: AsoKind;
  /** The object, with the status that this reconcile will write. */
  object: KubeObject;
  /** The `NAMESPACE/NAME` of each object that owned the resource before this one. */
  formerly: string[];
  connect(): Promise<unknown>;
}

type Values = Record<string, string | undefined>;

/** An expression, and where the spec has it. */
interface SpecExpression extends Expression {
  path: string;
}

/** Gives each entry its values. Throws `Terminal`, which quotes none of them. */
export async function fillExports(
  request: ExportRequest,
  entries: Export[],
  evaluate: (task: CelTask) => Promise<CelOutcome>,
): Promise<FilledExport[]> {
  const secret = await secretsFor(request, entries);
  const expressions = entries.flatMap(expressionsOf);
  const self = selfOf(request);
  const unmasked = expressions.some((expression) => expression.secret) ? await readUnmasked(request) : undefined;
  const unmaskedSelf = unmasked && { ...self, status: { ...asJsonObject(self.status), ...unmasked } };
  const values = valuesOf(expressions, await evaluate({ expressions, self, unmaskedSelf, secret }));
  const named = { Secret: secret, ConfigMap: await configsFor(request, entries) };
  return entries.flatMap((entry) =>
    entry.computed ? fillComputed(entry, values) : fillNamed(entry, named[entry.kind]),
  );
}

function expressionsOf({ computed, kind, path, value, annotations, labels }: Export): SpecExpression[] {
  if (!computed) return [];
  const sources = [
    ["value", value],
    ...Object.entries(annotations).map(([name, source]) => [`annotations.${name}`, source]),
    ...Object.entries(labels).map(([name, source]) => [`labels.${name}`, source]),
  ];
  return sources.map(([member, source = ""]) => ({ path: `${path}.${member}`, source, secret: kind === "Secret" }));
}

/** The secret values that the entries need. Azure is asked for keys only if an entry reads one. */
async function secretsFor(
  { kind, object: { status = {} }, connect }: ExportRequest,
  entries: Export[],
): Promise<StringMap> {
  const names = exportNames(kind, "Secret");
  const namesIn = (entry: Export): string[] =>
    entry.computed ? expressionsOf(entry).flatMap(({ source }) => secretsReadBy(source, names)) : [entry.value];
  const needed = entries.filter((entry) => entry.kind === "Secret").flatMap(namesIn);
  const { secrets, keys = [] } = kind.exports;
  const all = mapValues(secrets, (read) => read(status));
  for (const action of keys.filter((each) => each.names.some((name) => needed.includes(name))))
    Object.assign(all, await action.read(await connect(), status));
  return Object.fromEntries(Object.entries(all).filter((entry): entry is [string, string] => Boolean(entry[1])));
}

/** The named values that the entries put into ConfigMaps. Azure is asked only for those that status lacks. */
async function configsFor(
  { kind, object: { status = {} }, connect }: ExportRequest,
  entries: Export[],
): Promise<Values> {
  const { configMaps, lookups = {} } = kind.exports;
  const all = mapValues(configMaps, (read) => read(status));
  for (const { value: name } of entries.filter((entry) => entry.kind === "ConfigMap" && !entry.computed))
    all[name] ??= await lookups[name]?.(await connect(), status);
  return all;
}

async function readUnmasked({ kind, object, connect }: ExportRequest): Promise<JsonObject | undefined> {
  return kind.exports.readUnmasked?.(await connect(), object.status ?? {});
}

/**
 * The value of `self` in expressions. It omits what changes on every reconcile, such as conditions, so that one export
 * cannot trigger the next.
 */
function selfOf({ kind, object: { metadata, spec, status } }: ExportRequest): JsonObject {
  const { name, namespace, uid, generation, labels = {}, annotations = {} } = metadata;
  const { moorline: _records, conditions: _conditions, ...settled } = status ?? {};
  return {
    apiVersion: apiVersionOf(kind),
    kind: kind.kind,
    metadata: { name, namespace, uid, generation, labels, annotations },
    spec,
    status: settled,
  };
}

function valuesOf(expressions: SpecExpression[], outcome: CelOutcome): Map<string, string | StringMap> {
  if (!Array.isArray(outcome)) {
    throw exportFailure("The expressions of spec.operatorSpec take too much time or memory. Simplify them");
  }
  return new Map(
    outcome.map((result, index) => {
      const path = expressions[index]?.path ?? "";
      if ("problem" in result) throw exportFailure(`${path} ${result.problem}. Fix the expression`);
      return [path, result.value];
    }),
  );
}

function fillComputed(entry: Export, values: Map<string, string | StringMap>): FilledExport[] {
  const fill = (part: "annotations" | "labels"): StringMap =>
    mapValues(entry[part], (_source, name) => {
      const path = `${entry.path}.${part}.${name}`;
      const value = values.get(path);
      if (typeof value !== "string") throw exportFailure(`${path} gives a map. Make it give a string`);
      return value;
    });
  const value = values.get(`${entry.path}.value`) ?? {};
  return [{ ...entry, value, annotations: fill("annotations"), labels: fill("labels") }];
}

/** As in ASO, a value that the resource lacks is left out of a ConfigMap, and is an error for a Secret. */
function fillNamed(entry: Export, values: Values): FilledExport[] {
  const value = values[entry.value];
  if (value) return [{ ...entry, value }];
  if (entry.kind === "Secret")
    throw exportFailure(`Azure gives no ${entry.value} for this resource. Remove ${entry.path}`);
  return [];
}
