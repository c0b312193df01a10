import { type Fields, getPath, isFields, type Json, mapValues } from "../support/json.ts";
import type { Difference } from "./decide/plan.ts";
import { leavesOf } from "./field.ts";
import type { Inquiry } from "./pass.ts";

export const UNKNOWN = "(known after apply)";
export const SENSITIVE = "(sensitive)";

/** `null` is no value. It never holds a secret. */
export interface FieldChange {
  path: string;
  from: Json;
  to: Json;
}

export function fieldsOfCreate(pass: Inquiry): FieldChange[] {
  const { kind, inputs } = pass;
  const differences = leavesOf(kind.fields).flatMap(({ path }) => {
    const to = inputs.unknowns.some(({ leaf }) => leaf === path) ? UNKNOWN : getPath(inputs.spec, path);
    return (to ?? "") === "" ? [] : [{ path, from: undefined, to }];
  });
  return shown(pass, differences);
}

export function fieldsOfUpdate(pass: Inquiry, differences: Difference[], observed: Fields = {}): FieldChange[] {
  // With no record of what was sent, a secret is not sent, whatever its value turns out to be.
  const awaited = pass.inputs.unknowns.filter(({ source }) => source !== "secret" || pass.progress.sent);
  const unknown = [...new Set(awaited.map(({ leaf }) => leaf))];
  return shown(pass, [
    ...differences,
    ...unknown.map((path) => ({ path, from: getPath(observed, path), to: UNKNOWN })),
  ]);
}

function shown({ kind, inputs }: Inquiry, differences: Difference[]): FieldChange[] {
  const secrets = leavesOf(kind.fields).flatMap(({ path, field }) => (field.secret ? [path] : []));
  const changes = differences.map(({ path, from = null, to = null }) => {
    const show = (value: Json): Json =>
      secrets.includes(path) && value !== null ? SENSITIVE : masked(value, inputs.secretTexts);
    return { path: `spec.${path}`, from: show(from), to: show(to) };
  });
  return changes.sort((one, other) => (one.path < other.path ? -1 : 1));
}

function masked(value: Json, texts: string[]): Json {
  if (typeof value === "string") return texts.includes(value) ? SENSITIVE : value;
  if (Array.isArray(value)) return value.map((item) => masked(item, texts));
  return isFields(value) ? mapValues(value, (member) => member && masked(member, texts)) : value;
}
