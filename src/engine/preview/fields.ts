import { leavesOf } from "../../kind/field.ts";
import { SENSITIVE } from "../../kind/secrets.ts";
import { getPath, isJsonObject, type Json, type JsonObject, mapValues } from "../../util/json.ts";
import type { ReadContext } from "../context.ts";
import { maskValue } from "../observe/sensitive.ts";
import type { FieldDiff } from "../plan/actions.ts";

export const UNKNOWN = "(known after apply)";
export const UNREADABLE = "(cannot be read)";

/** One field's change, where `null` means no value. It never holds a secret. */
export interface FieldChange {
  path: string;
  from: Json;
  to: Json;
}

export function fieldsOfCreate(context: ReadContext): FieldChange[] {
  const { kind, resolved } = context;
  const differences = leavesOf(kind.fields).flatMap(({ path }) => {
    const to = resolved.unknowns.some(({ leaf }) => leaf === path) ? UNKNOWN : getPath(resolved.spec, path);
    return (to ?? "") === "" ? [] : [{ path, from: undefined, to }];
  });
  return shown(context, differences);
}

export function fieldsOfUpdate(
  context: ReadContext,
  differences: FieldDiff[],
  observed: JsonObject = {},
): FieldChange[] {
  // With no record of what was sent, a secret is not sent, whatever its value turns out to be.
  const awaited = context.resolved.unknowns.filter(
    ({ source }) => source !== "secret" || context.privateState.writeOnlyVersions,
  );
  const unknown = [...new Set(awaited.map(({ leaf }) => leaf))];
  return shown(context, [
    ...differences,
    ...unknown.map((path) => ({ path, from: getPath(observed, path), to: UNKNOWN })),
  ]);
}

function shown({ kind, resolved, managed }: ReadContext, differences: FieldDiff[]): FieldChange[] {
  const fields = new Map(leavesOf(kind.fields).map(({ path, field }) => [path, field]));
  const changes = differences.map(({ path, from = null, to = null }): FieldChange => {
    const field = fields.get(path) ?? { type: "string" };
    const { secret, writeOnly } = field;
    const hide = (value: Json, word: string): Json => (value === null ? null : word);
    if (secret) return { path, from: hide(from, SENSITIVE), to: hide(to, SENSITIVE) };
    if (writeOnly === true) return { path, from: hide(from, UNREADABLE), to: getPath(resolved.spec, path) ?? to };
    const mask = (value: Json): Json => maskValue(field, value, getPath(managed.spec, path)) ?? null;
    return { path, from: mask(from), to: to === UNKNOWN ? to : mask(to) };
  });
  return changes
    .map(({ path, from, to }) => ({
      path: `spec.${path}`,
      from: masked(from, resolved.secretTexts),
      to: masked(to, resolved.secretTexts),
    }))
    .sort((one, other) => (one.path < other.path ? -1 : 1));
}

function masked(value: Json, texts: string[]): Json {
  if (typeof value === "string") return texts.includes(value) ? SENSITIVE : value;
  if (Array.isArray(value)) return value.map((item) => masked(item, texts));
  return isJsonObject(value) ? mapValues(value, (member) => member && masked(member, texts)) : value;
}
