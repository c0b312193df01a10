/* Paths in ARM's JSON. Resource providers do not always spell a member in the case that their specification has. */

import { asJsonObject, filterEntries, type Json, type JsonObject } from "../../util/json.ts";
import { sameName } from "./id.ts";

/** The names that lead from an ARM object to a member. None stand for the object itself. */
export type WirePath = string[];

/** A field's name is one step even if it has a dot, as `odata.type` has. */
export function wirePathOf(name: string, wire: string | undefined): WirePath {
  return wire === undefined ? [name] : wire.split(".").filter((step) => step !== "");
}

function keyIn(body: JsonObject, name: string): string {
  return name in body ? name : (Object.keys(body).find((key) => sameName(key, name)) ?? name);
}

/** A null counts as absent. */
export function getAt(body: Json | undefined, [name, ...deeper]: WirePath): Json | undefined {
  if (name === undefined) return body ?? undefined;
  const members = asJsonObject(body);
  return getAt(members[keyIn(members, name)], deeper);
}

/** Returns a copy with the member set. `undefined` removes it, and any parent that this leaves empty. */
export function setAt(body: JsonObject, [name, ...deeper]: WirePath, value: Json | undefined): JsonObject {
  if (name === undefined) return asJsonObject(value);
  const key = keyIn(body, name);
  const member = deeper.length === 0 ? value : setAt(asJsonObject(body[key]), deeper, value);
  const isGone = member === undefined || (deeper.length > 0 && Object.keys(asJsonObject(member)).length === 0);
  const others = filterEntries(body, (other) => other !== key);
  return isGone ? others : { ...others, [name]: member };
}
