import { asJsonObject, asList, isJsonObject, type Json, type JsonObject } from "../../util/json.ts";
import { suggestion } from "../../util/suggestion.ts";
import type { Path } from "./yaml.ts";

export interface Fault {
  path: Path;
  /** The rest of a sentence that starts with the path. It never quotes a value. */
  cause: string;
}

const WORDS: Record<string, string> = {
  string: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "a mapping",
};

/** Checks a value against a CRD's schema, and returns what the API server would reject or prune. */
export function faultsOf(schema: JsonObject, value: Json | undefined, path: Path = []): Fault[] {
  if (value === undefined || value === null) return [];
  const cause = checkType(schema, typeOf(value));
  if (cause) return [{ path, cause }];
  if (typeof value === "string" && value.includes("\uFFFD"))
    return [{ path, cause: "has bytes that are not UTF-8. Save the file as UTF-8" }];
  if (Array.isArray(value))
    return value.flatMap((item, index) => faultsOf(asJsonObject(schema.items), item, [...path, index]));
  return isJsonObject(value) ? faultsOfMembers(schema, value, path) : [];
}

function typeOf(value: Json): string {
  if (Array.isArray(value)) return "array";
  return Number.isInteger(value) ? "integer" : typeof value;
}

function checkType(schema: JsonObject, actual: string): string | undefined {
  const wanted = schema["x-kubernetes-int-or-string"] ? ["integer", "string"] : [String(schema.type ?? actual)];
  if (wanted.includes(actual) || (actual === "integer" && wanted.includes("number"))) return undefined;
  const remedy = wanted.includes("string") && actual !== "array" && actual !== "object" ? ". Put it in quotes" : "";
  return `is read as ${WORDS[actual]}, but must be ${wanted.map((type) => WORDS[type]).join(" or ")}${remedy}`;
}

function faultsOfMembers(schema: JsonObject, value: JsonObject, path: Path): Fault[] {
  const properties = asJsonObject(schema.properties);
  const isOpen = schema.properties === undefined || schema["x-kubernetes-preserve-unknown-fields"] === true;
  const faults = Object.entries(value).flatMap(([name, member]): Fault[] => {
    const known = Object.hasOwn(properties, name) ? properties[name] : schema.additionalProperties;
    if (known !== undefined || isOpen) return faultsOf(asJsonObject(known), member, [...path, name]);
    const hint = name.includes("\u00a0") ? ". It has a no-break space" : suggestion(name, Object.keys(properties));
    return [{ path: [...path, name], cause: `is not a field${hint}` }];
  });
  const missing = asList(schema.required).filter((name) => (value[String(name)] ?? null) === null);
  return [...faults, ...missing.map((name) => ({ path: [...path, String(name)], cause: "is required" }))];
}

export function describePath(path: Path): string {
  return path.map((step, index) => (typeof step === "number" ? `[${step}]` : index > 0 ? `.${step}` : step)).join("");
}
