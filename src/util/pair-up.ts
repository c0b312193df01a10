import type { Json } from "./json.ts";

export type Covers = (declared: Json, observed: Json) => boolean;

/** Whether the declared and the observed items can be matched one to one. */
export function pairUp(declared: Json[], observed: Json[], covers: Covers, unordered = false): boolean {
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
