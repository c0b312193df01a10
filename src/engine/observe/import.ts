import { sameMeaning } from "../../kind/compare.ts";
import { CloudError } from "../../kind/errors.ts";
import { defaultOf, type Field, isChoice, isUnset, isWhole, type Members } from "../../kind/field.ts";
import type { Id, Kind, ObservedState } from "../../kind/kind.ts";
import { asJsonObject, isJsonObject, type Json, type JsonObject, mapValues } from "../../util/json.ts";
import { readResource } from "./observe.ts";
import { hidesSecrets } from "./sensitive.ts";

/** A resource as read for import, with the fields of every update group. */
export interface ImportedState {
  observedState: ObservedState;
  /** Why some fields could not be read. */
  unread: { fieldNames: string[]; error: CloudError }[];
}

/** Reads a whole resource, unless `wanted` rejects it after the first call. */
export async function readForImport(
  kind: Kind,
  api: unknown,
  id: Id,
  wanted: (observedState: ObservedState) => boolean,
): Promise<ImportedState | undefined> {
  const observedState = await readResource(kind, api, id);
  if (observedState === undefined || !wanted(observedState)) return undefined;
  const result: ImportedState = { observedState, unread: [] };
  for (const { fieldNames, read } of kind.updateGroups.filter(
    ({ isSensitive }) => !isSensitive?.(observedState.spec),
  )) {
    try {
      observedState.spec = { ...observedState.spec, ...(await read?.(api, observedState.id ?? id)) };
    } catch (error) {
      if (!(error instanceof CloudError)) throw error;
      result.unread.push({ fieldNames, error });
    }
  }
  return result;
}

/** What a manifest must declare to have these live values: none that is a default, or that the cloud chooses. */
export function minimalSpec(members: Members, live: JsonObject, defaults: JsonObject = {}): JsonObject {
  return minimalObject(members, live, live, defaults);
}

/** `spec` is the whole live spec, which the rule `ignoreWhen` takes at any depth. */
function minimalObject(members: Members, live: JsonObject, spec: JsonObject, defaults: JsonObject = {}): JsonObject {
  const entries = Object.entries(members).flatMap(([name, field]) => {
    const value = minimalValue({ ...field, default: defaults[name] ?? field.default }, live[name], spec);
    return value === undefined ? [] : [[name, value]];
  });
  return Object.fromEntries(entries);
}

function minimalValue(field: Field, value: Json | undefined, spec: JsonObject): Json | undefined {
  const isLeaf = field.members === undefined || isWhole(field);
  if (field.secret || field.volatile || (isLeaf && hidesSecrets(field, value))) return undefined;
  if (value === undefined || value === null) return field.required && field.members ? {} : undefined;
  const fallback = defaultOf(field);
  // A late-initialised value counts as the cloud's choice, unless a default says what the cloud would have chosen.
  const isGenerated = field.whenOmitted === "late-init" && field.default === undefined;
  const isUsual = fallback === undefined ? value === "" : sameMeaning(field, value, fallback);
  if (!field.required && (isUsual || isGenerated || field.ignoreWhen?.(spec, spec))) return undefined;
  if (isWhole(field)) return value;
  if (field.members) {
    const { sensitive } = field;
    const inner = minimalObject(
      mapValues(field.members, (member) => ({ sensitive, ...member })),
      asJsonObject(value),
      spec,
    );
    return isUnset(field, inner) && !field.required ? undefined : inner;
  }
  const members = field.items?.members;
  if (members === undefined || (field.items && isChoice(field.items)) || !Array.isArray(value)) return value;
  return value.map((item) => (isJsonObject(item) ? minimalItem(members, item) : item));
}

/** A list is compared whole, so a member is dropped from an item only if that does not change the item's meaning. */
function minimalItem(members: Members, item: JsonObject): JsonObject {
  const isNeeded = ([name, value]: [string, Json | undefined]): boolean => {
    const field = members[name];
    return field !== undefined && (field.required === true || !sameMeaning(field, value, undefined));
  };
  return Object.fromEntries(Object.entries(item).filter(isNeeded));
}
