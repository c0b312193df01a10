/* For a write that replaces a whole object, of which ACK's CRD has only some members. */

import { asList, filterEntries, type Json, mapValues, sameJson } from "../../util/json.ts";
import type { SdkObject } from "./mapping.ts";

export interface ItemRules {
  /** What tells an item of a list from the others. An item without a key keeps nothing. */
  keyOf(item: SdkObject): unknown;
  /** The live items of a sort that the spec cannot have. They stay in their list. */
  isUnknown?(item: SdkObject): boolean;
}

/** Rules for items whose key is the first of these members that they have. */
export function itemsKeyedBy(...members: string[]): ItemRules {
  return { keyOf: (item) => item[members.find((name) => name in item) ?? ""] };
}

/** Adds to `wanted`, at any depth, the members of `live` for which the spec has no field: those that `observed` lacks. */
export function withUnknownMembers<Value>(wanted: Value, observed: unknown, live: unknown, items: ItemRules): Value {
  if (Array.isArray(wanted)) return withUnknownItems(wanted, observed, live, items) as Value;
  if (!isStructure(wanted) || !isStructure(live)) return wanted;
  const known: SdkObject = Object(observed);
  return {
    ...filterEntries(live, (name) => !(name in known)),
    ...mapValues(wanted, (member, name) => withUnknownMembers(member, known[name], live[name], items)),
  } as Value;
}

function withUnknownItems(wanted: unknown[], observed: unknown, live: unknown, items: ItemRules): unknown {
  if (live !== undefined && sameJson(wanted as Json, observed as Json)) return live;
  const counterpartOf = (item: unknown, list: unknown): unknown => {
    const key = items.keyOf(Object(item)) as Json | undefined;
    return key && asList(list as Json).find((other) => sameJson(items.keyOf(Object(other)) as Json, key));
  };
  return [
    ...wanted.map((item) => withUnknownMembers(item, counterpartOf(item, observed), counterpartOf(item, live), items)),
    ...asList(live as Json).filter((item) => items.isUnknown?.(Object(item))),
  ];
}

function isStructure(value: unknown): value is SdkObject {
  return Object.prototype.toString.call(value) === "[object Object]";
}
