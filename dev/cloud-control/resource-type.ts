/* One type's resources, and what its schema says of them. It shares no logic with the operator's reading of schemas. */

import { randomUUID } from "node:crypto";
import { asJsonObject, asList, getPath, type Json, type JsonObject, sameJson, withPath } from "../../src/util/json.ts";

/** An error by its handler's code, to which a refused call adds "Exception". */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export class ResourceType {
  /** By identifier, with their write-only properties. */
  readonly resources = new Map<string, JsonObject>();
  /** What the type's handlers make of a model before they store it. It may throw a `Refusal`. */
  handler = (model: JsonObject): JsonObject => model;

  constructor(readonly schema: JsonObject) {}

  /** Gives a value to each read-only property at the top, and to each part of the identifier that has none. */
  complete(desired: JsonObject): JsonObject {
    const topLevel = this.paths("readOnlyProperties").filter(({ length }) => length === 1);
    return [...topLevel, ...this.paths("primaryIdentifier")]
      .map((path) => path.join("."))
      .reduce((model, path) => {
        const generated = `${path.endsWith("Arn") ? "arn:aws:lab:::" : "id-"}${randomUUID().slice(0, 8)}`;
        return withPath(model, path, getPath(model, path) ?? generated);
      }, desired);
  }

  /** Returns nothing unless the model has every part. */
  identifierOf(model: JsonObject): string | undefined {
    const parts = this.paths("primaryIdentifier").map((path) => valuesAt(model, path)[0]);
    return parts.includes(undefined) ? undefined : parts.join("|");
  }

  /** What a read returns. */
  shown(identifier: string): JsonObject {
    const model = this.resources.get(identifier);
    if (model === undefined) throw new Refusal("ResourceNotFound", `Resource '${identifier}' was not found.`);
    return this.withoutWriteOnly(model);
  }

  withoutWriteOnly(whole: JsonObject): JsonObject {
    const model = structuredClone(whole);
    for (const path of this.paths("writeOnlyProperties"))
      for (const parent of valuesAt(model, path.slice(0, -1))) delete asJsonObject(parent)[path.at(-1) ?? ""];
    return model;
  }

  validate(model: JsonObject): void {
    const extra = Object.keys(model).filter((name) => !(name in asJsonObject(this.schema.properties)));
    const missing = asList(this.schema.required).filter((name) => !(String(name) in model));
    if (extra.length + missing.length > 0)
      throw new Refusal("Validation", `Model validation failed: extraneous keys [${extra}], missing keys [${missing}]`);
  }

  checkUpdatable(before: JsonObject, after: JsonObject): void {
    const fixed = [...this.paths("createOnlyProperties"), ...this.paths("readOnlyProperties")];
    const changed = fixed.find((path) => !sameJson(valuesAt(before, path), valuesAt(after, path)));
    if (changed)
      throw new Refusal("NotUpdatable", `Invalid patch update: /properties/${changed.join("/")} cannot be updated`);
  }

  private paths(list: string): string[][] {
    return asList(this.schema[list]).map((pointer) => String(pointer).split("/").slice(2));
  }
}

function valuesAt(value: Json | undefined, [step, ...deeper]: string[]): Json[] {
  if (value === undefined) return [];
  if (step === undefined) return [value];
  return (step === "*" ? asList(value) : [asJsonObject(value)[step]]).flatMap((inner) => valuesAt(inner, deeper));
}

/** Applies a JSON Patch, whose every path must be valid, to a copy. */
export function patched(model: JsonObject, document: string): JsonObject {
  const result = structuredClone(model);
  const operations: { op: string; path: string; value?: Json }[] = JSON.parse(document);
  for (const { op, path, value } of operations) {
    const steps = path.split("/").map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    const [found] = valuesAt(result, steps.slice(1, -1));
    const [parent, name] = [asJsonObject(found), steps.at(-1) ?? ""];
    if (parent !== found || (op !== "add" && !(name in parent)))
      throw new Refusal("Validation", `No such path: ${path}`);
    if (op === "remove") delete parent[name];
    else parent[name] = value;
  }
  return result;
}
