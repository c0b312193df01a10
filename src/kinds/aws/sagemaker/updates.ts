import {
  asJsonObject,
  canonical,
  digest,
  filterEntries,
  isJsonObject,
  type Json,
  OperationFailed,
  type StringMap,
  sameJson,
  Terminal,
  writeResult,
} from "moorline";

/**
 * The live settings with the wanted changes, for a call that takes settings whole. `observed` is `live` without the
 * members that the spec has no fields for, and those are kept.
 */
export function overLive<Value>(live: Value, observed: unknown, wanted: Value): Value {
  if (wanted === undefined || sameJson(wanted as Json, observed as Json)) return live;
  if (!isJsonObject(wanted) || !isJsonObject(live)) return wanted;
  const before = asJsonObject(observed);
  // An entry of a map that was observed and is not wanted has been removed.
  const kept = filterEntries(live, (name) => name in wanted || !(name in before));
  const changed = Object.entries(wanted).map(([name, value]) => [name, overLive(live[name], before[name], value)]);
  return { ...kept, ...Object.fromEntries(changed) };
}

/** The new items of a list that can only grow. Throws `Terminal` for any other change. */
export function additions<Item>(field: string, name: keyof Item, wanted: Item[] = [], observed: Item[] = []): Item[] {
  const isIn = (list: Item[], item: Item): boolean => list.some((other) => other[name] === item[name]);
  const added = wanted.filter((item) => !isIn(observed, item));
  if (added.length > 0 && observed.every((item) => isIn(wanted, item))) return added;
  throw new Terminal(
    `SageMaker can add to spec.${field}, but cannot change or remove an item. Declare each as it is`,
    "ImmutableField",
  );
}

/** The result of an update that SageMaker rolls back to `before` if it fails. */
export function rollout(name: string, before: unknown): object {
  return writeResult({ operation: { update: { name, before: digestOf(before) } } });
}

/** A rollback ends in service, so only this failure keeps the update from being sent for ever. */
export function isRollingOut(update: StringMap, now: { status?: string; reason?: string; deployed: unknown }): boolean {
  if (["Updating", "RollingBack"].includes(now.status ?? "")) return true;
  if (!now.reason || digestOf(now.deployed) !== update.before) return false;
  throw new OperationFailed({ code: "UpdateFailed", message: now.reason, refused: true });
}

function digestOf(value: unknown): string {
  return digest(canonical(value as Json));
}
