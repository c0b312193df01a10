/* Compares a declared value with one to which the cloud may have added members. */

import { asJsonObject, asList, isJsonObject, type Json, type JsonObject, mapValues } from "../util/json.ts";
import { type Covers, pairUp } from "../util/pair-up.ts";
import { sameMeaning } from "./compare.ts";
import { type Field, isChoice, isMarker, type Rules } from "./field.ts";
import { ignoreCase } from "./normalize.ts";

/** `variant` and `extendedBy` are as in `ArmRules`. */
interface CoveredField extends Field {
  variant?: object;
  extendedBy?: { key: string; values?: string[] };
}

/**
 * For an API that reorders lists and fills in the members that an item omits: gives leaves the rules by which only what
 * they declare is compared. A leaf's own rules win.
 */
export function withPartialItems<Own extends Field & { members?: Record<string, Own> }>(
  members: Record<string, Own>,
  rulesOf: (leaf: Own, covers: (declared: Json, observed: Json) => boolean) => Rules | undefined,
): Record<string, Own> {
  return mapValues(members, (field): Own => {
    if (field.members && !isChoice(field)) return { ...field, members: withPartialItems(field.members, rulesOf) };
    return { ...rulesOf(field, (declared, observed) => coversField(field, declared, observed)), ...field };
  });
}

/**
 * Whether the observed value has all that is declared. An undeclared member is compared only if it has a default. A
 * member's `ignoreWhen` gets the objects that it lies in.
 */
export function coversField(field: CoveredField, declared: Json | undefined, observed: Json | undefined): boolean {
  const { members, items, variant } = field;
  if (field.secret || field.writeOnly) return true;
  if (declared !== undefined && field.satisfiedBy?.(declared, observed ?? null)) return true;
  if (variant && (declared === undefined || observed === undefined)) return declared === undefined;
  if (members && !field.normalize) {
    const [own, live] = [asJsonObject(declared), asJsonObject(observed)];
    if (isMarker(field) && isJsonObject(declared) && !isJsonObject(observed)) return false;
    if (isChoice(field) && Object.keys(own).some((name) => isJsonObject(own[name]) && !isJsonObject(live[name])))
      return false;
    return Object.entries(members).every(
      ([name, member]) => coversField(member, own[name], live[name]) || member.ignoreWhen?.(own, live) !== undefined,
    );
  }
  if (declared === undefined && field.default === undefined) return true;
  if (sameMeaning(field, declared, observed)) return true;
  if (items === undefined || field.normalize) return false;
  const covers: Covers = (item, other) => coversField(items, item, other);
  if (field.type === "map") return coversEntries(asJsonObject(declared), asJsonObject(observed), covers);
  const added = addedItems(field, asList(declared), asList(observed));
  const own = asList(observed).filter((item) => !added.includes(item));
  return pairUp(asList(declared), own, covers, field.unordered !== false);
}

function coversEntries(declared: JsonObject, observed: JsonObject, covers: Covers): boolean {
  const keys = Object.keys({ ...declared, ...observed });
  return keys.every((key) => key in declared && covers(declared[key] ?? null, observed[key] ?? null));
}

/** The live items that the cloud or another object has added to a list that is `extendedBy` them. */
export function addedItems({ extendedBy }: CoveredField, declared: Json[], live: Json[]): Json[] {
  if (extendedBy === undefined) return [];
  const keyOf = (item: Json): string => ignoreCase(asJsonObject(item)[extendedBy.key] ?? "");
  const [own, known] = [declared.map(keyOf), extendedBy.values?.map(ignoreCase)];
  return live.filter((item) => !own.includes(keyOf(item)) && (known?.includes(keyOf(item)) ?? true));
}
