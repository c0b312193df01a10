import { asJsonObject, asList, isEmpty, isJsonObject, type Json } from "../../util/json.ts";
import { pairUp } from "../../util/pair-up.ts";
import { lowerCase, normalizeLocation } from "./fields.ts";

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
