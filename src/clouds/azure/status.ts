/* Converts a reply to status as ASO shows it, which exports and users' templates depend on. */

import { filterEntries, isJsonObject, type Json, type JsonObject, mapValues } from "../../util/json.ts";
import type { ArmRules } from "./fields.ts";
import { getAt, setAt, wirePathOf } from "./paths.ts";
import { isVariant, mapItems } from "./wire.ts";

/** Where ASO's status departs from ARM's JSON. Whatever it does not mention is shown as ARM has it. */
export interface StatusShape extends Pick<ArmRules, "wire" | "variant"> {
  /** The paths of the objects, such as `properties`, whose members move up into this one. */
  flattens?: string[];
  members?: Record<string, StatusShape>;
  items?: StatusShape;
}

export function toStatus(shape: StatusShape, value: Json): Json {
  const { items, members = {}, flattens = [] } = shape;
  if (items) return mapItems(value, (item) => toStatus(items, item));
  if (!isJsonObject(value)) return value;
  const chosen = Object.entries(members).find(([, member]) => member.variant && isVariant(member, value));
  if (chosen) return { [chosen[0]]: toStatus(chosen[1], value) };
  const [moved, rest] = takeMoved(members, value);
  // An object that only some versions flatten is shown both ways.
  const kept = filterEntries(rest, (name) => name in members && flattens.includes(name));
  return mapValues({ ...flattens.reduce(flattenAt, rest), ...kept, ...moved }, (member, name) =>
    members[name] && member !== undefined ? toStatus(members[name], member) : member,
  );
}

/** Splits an object into the members that have a `wire`, under their new names, and the rest. */
function takeMoved(members: Record<string, StatusShape>, body: JsonObject): [moved: JsonObject, rest: JsonObject] {
  const moved: JsonObject = {};
  let rest = body;
  for (const [name, { wire }] of Object.entries(members)) {
    const value = wire === undefined ? undefined : getAt(body, wirePathOf(name, wire));
    if (value === undefined) continue;
    moved[name] = value;
    rest = setAt(rest, wirePathOf(name, wire), undefined);
  }
  return [moved, rest];
}

function flattenAt(body: JsonObject, path: string): JsonObject {
  const inner = getAt(body, path.split("."));
  return isJsonObject(inner) ? { ...inner, ...setAt(body, path.split("."), undefined) } : body;
}

/** For a kind that has no `StatusShape`: the members of each `properties` move up one level. */
export function flatten(value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map((item) => flatten(item) ?? null);
  if (!isJsonObject(value)) return value ?? undefined;
  const { properties, ...rest } = value;
  // Only a resource or a named sub-resource wraps its members in `properties`. Elsewhere that is the user's own map.
  const wraps = isJsonObject(properties) && (rest.id !== undefined || rest.name !== undefined);
  return mapValues(wraps ? { ...properties, ...rest } : value, (member, name) =>
    name === "tags" || name === "metadata" ? (member ?? undefined) : flatten(member),
  );
}
