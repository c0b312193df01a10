import type { Json } from "../../util/json.ts";
import { hasSameItems } from "./sets.ts";

const SYNONYMS: Record<string, string> = { allkeys: "~*", allcommands: "+@all" };

/**
 * For the rule `mayBecome` of a Redis or Valkey user's access string. The engine rewrites commands and channels in its
 * own terms, but it keeps whether the user is on, which keys it reaches, and
 * whether it starts from all commands.
 */
export function accessStringMayBecome(declared: Json, observed: Json): boolean {
  return hasSameItems(essentialsOf(declared), essentialsOf(observed));
}

function essentialsOf(text: Json): string[] {
  const rules = String(text)
    .split(/\s+/)
    .map((rule) => SYNONYMS[rule] ?? rule);
  const keys = rules.includes("~*") ? ["~*"] : rules.filter((rule) => /^[~%]/.test(rule));
  const last = (on: string, off: string): string => rules.findLast((rule) => rule === on || rule === off) ?? off;
  return [...keys, last("on", "off"), last("+@all", "-@all")];
}
