import { sameMeaning } from "../../kind/compare.ts";
import { asJsonObject, asList, isEmpty, isJsonObject, type Json, type JsonObject } from "../../util/json.ts";
import { type ArmField, lowerCase, normalizeLocation } from "./fields.ts";

/* Compares a declared value with one to which Azure may have added members. */

type Covers = (declared: Json, observed: Json) => boolean;

/**
 * Whether the observed value has all that is declared. An undeclared member is compared only if it has a default. A
 * member's `ignoreWhen` gets the objects that it lies in.
 */
export function coversField(field: ArmField, declared: Json | undefined, observed: Json | undefined): boolean {
  const { members, items, variant } = field;
  if (field.secret || field.writeOnly) return true;
  if (declared !== undefined && field.satisfiedBy?.(declared, observed ?? null)) return true;
  if (variant && (declared === undefined || observed === undefined)) return declared === undefined;
  if (members && !field.normalize) {
    const [own, live] = [asJsonObject(declared), asJsonObject(observed)];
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

/** The live items that Azure or another object has added to a list that is `extendedBy` them. */
export function addedItems({ extendedBy }: ArmField, declared: Json[], live: Json[]): Json[] {
  if (extendedBy === undefined) return [];
  const keyOf = (item: Json): string => lowerCase(asJsonObject(item)[extendedBy.key] ?? "");
  const [own, known] = [declared.map(keyOf), extendedBy.values?.map(lowerCase)];
  return live.filter((item) => !own.includes(keyOf(item)) && (known?.includes(keyOf(item)) ?? true));
}

/** Like `coversField`, for JSON that has no schema. Letter case and the order of lists are ignored. */
export function coversJson(declared: Json | undefined, observed: Json | undefined): boolean {
  if (Array.isArray(declared)) return pairUp(declared, asList(observed), coversJson, true);
  if (!isJsonObject(declared)) {
    if (isEmpty(declared)) return declared !== "" || isEmpty(observed);
    return typeof observed !== "object" && lowerCase(declared ?? "") === lowerCase(observed ?? "");
  }
  const members = new Map(Object.entries(asJsonObject(observed)).map(([name, value]) => [name.toLowerCase(), value]));
  return Object.entries(declared).every(([name, value]) => {
    const other = members.get(name.toLowerCase());
    if (name === "location") return normalizeLocation(value ?? "") === normalizeLocation(other ?? "");
    // ARM writes a set of ids as a map from each id to `{}`, so such a key must be present even though it is empty.
    return (other !== undefined || !name.startsWith("/")) && coversJson(value, other);
  });
}

/** Whether the declared and the observed items can be matched one to one. */
function pairUp(declared: Json[], observed: Json[], covers: Covers, unordered = false): boolean {
  if (declared.length !== observed.length) return false;
  const fits = (index: number, other: number): boolean => covers(declared[index] ?? null, observed[other] ?? null);
  if (!unordered) return declared.every((_item, index) => fits(index, index));
  const partners = new Map<number, number>();
  // Bipartite matching by augmenting paths: an item that declares little may have taken another item's only match.
  const place = (index: number, tried: Set<number>): boolean =>
    observed.some((_item, offset) => {
      const other = (index + offset) % observed.length;
      if (tried.has(other) || !fits(index, other)) return false;
      tried.add(other);
      const holder = partners.get(other);
      if (holder !== undefined && !place(holder, tried)) return false;
      partners.set(other, index);
      return true;
    });
  return declared.every((_item, index) => place(index, new Set()));
}
