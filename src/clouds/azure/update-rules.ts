/* Rules and helpers for the resource types that do not take their own reply as the body of a PUT. */

import { asJsonObject, asList, getPath, isWithin, type Json, type JsonObject, withPath } from "../../util/json.ts";
import type { FieldFacts } from "./aso/kinds.ts";
import { UNSHOWN } from "./aso/spelling.ts";
import { yieldsTo } from "./common-fields.ts";
import { type ArmRules, normalizeLocation } from "./fields.ts";
import { sameName } from "./id.ts";
import type { ArmUpdate } from "./kind.ts";

/** The field says what the resource is made from, so only the create sends it. */
export const CREATE_ONLY: ArmRules = { ...UNSHOWN, protects: false, ignoreWhen: () => "only the create uses it" };

/** Azure shows a version that names only its first parts, such as 6, in full. */
export const PARTIAL_VERSION: ArmRules = {
  satisfiedBy: (declared, observed) => String(observed).startsWith(`${declared}.`),
};

/** Azure refuses the field while the spec has this word or flag at the path. */
export function leftOutWith(path: string, value: string | boolean): ArmRules {
  return { leftOutWhen: (declared) => hasValue(declared, path, value) };
}

/** Fields, or groups of fields, of which a resource has one. A removed one stays until the spec has another. */
export function oneOf(...alternatives: (string | string[])[]): FieldFacts {
  const othersThan = (own: string | string[]): string[] => alternatives.filter((other) => other !== own).flat();
  return Object.fromEntries(
    alternatives.flatMap((own) => [own].flat().map((path) => [path, yieldsTo(...othersThan(own))])),
  );
}

/** The same facts, for the fields below a prefix. */
export function within(prefix: string, facts: FieldFacts): FieldFacts {
  return Object.fromEntries(Object.entries(facts).map(([path, rules]) => [prefix + path, rules]));
}

/** For a firewall's rules, where an empty list admits everyone. */
export const LAST_RULES: ArmRules = {
  protects: (_live, declared) => !hasValue(declared, "publicNetworkAccess", "Disabled"),
};

/** Whether the spec has this word or flag at the path. */
export function hasValue(spec: JsonObject, path: string, value: string | boolean): boolean {
  return sameName(String(getPath(spec, path)), String(value));
}

/** Whether the update changes the field or one of its members. */
export function isChanged({ paths }: ArmUpdate, field: string): boolean {
  return paths.some((path) => isWithin(path, field));
}

/** A body without these members of its `properties`. */
export function withoutProperties(body: JsonObject, ...paths: string[]): JsonObject {
  return paths.reduce((rest, path) => withPath(rest, `properties.${path}`, undefined), body);
}

/**
 * Lays each item of a list in `properties` over the reply's item with the same `key`, so that an edit of the list resets
 * no member that the item omits.
 */
export function overLiveItems(
  body: JsonObject,
  { reply }: ArmUpdate,
  list: string,
  key: string,
  merge = (item: JsonObject, live: JsonObject): JsonObject => ({ ...live, ...item }),
): JsonObject {
  const path = `properties.${list}`;
  const keyOf = (item: Json): string => normalizeLocation(asJsonObject(item)[key] ?? "");
  const items = asList(getPath(body, path)).map((item) => {
    const live = asList(getPath(reply, path)).find((other) => keyOf(other) === keyOf(item));
    return live ? merge(asJsonObject(item), asJsonObject(live)) : item;
  });
  return items.length > 0 ? withPath(body, path, items) : body;
}
