/* How Azure may respell a string, or leave a value out of its reply, in any resource type. */

import type { Json } from "../../../util/json.ts";
import { ONE_WAY } from "../common-fields.ts";
import { type ArmRules, lowerCase, normalizeLocation } from "../fields.ts";

const ID = /^(\/(subscriptions|providers)\/.*|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$/i;
const SWITCH = /^(true|false|on|off|enabled|disabled|none)$/i;
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:[\d.]+)?(Z|[+-]\d\d:\d\d)$/;
const DURATION = /^P(?=T?\d)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?$/i;
const DAY = 86_400;
const SECONDS_IN = [365 * DAY, 30 * DAY, 7 * DAY, DAY, 3600, 60, 1];

/** An ISO 8601 duration in seconds, because Azure returns PT60S as PT1M. Anything else is returned as it is. */
export function secondsOf(value: Json): Json {
  const amounts = DURATION.exec(String(value))?.slice(1);
  return amounts?.reduce((sum, amount, index) => sum + Number(amount ?? 0) * (SECONDS_IN[index] ?? 0), 0) ?? value;
}

/** Ids and GUIDs are compared without case, and times and durations by what they amount to. */
function normalizeText(value: Json): Json {
  const text = typeof value === "object" ? JSON.stringify(value) : String(value);
  if (ID.test(text)) return text.toLowerCase();
  if (TIME.test(text)) return `at ${Date.parse(text)}`;
  return DURATION.test(text) ? `for ${secondsOf(text)}` : text;
}

/** Azure respells these words even where its API takes any string. An edit of their case is still sent. */
function sameSwitch(declared: Json, observed: Json): boolean {
  return SWITCH.test(String(declared)) && lowerCase(declared) === lowerCase(observed);
}

/** A field with `location` in its name may also hold a path or a URL. */
function normalizeRegion(value: Json): Json {
  return /^[a-z\d ]+$/i.test(String(value)) ? normalizeLocation(value) : normalizeText(value);
}

/** Azure leaves the field out of its replies, or of some. An edit is still sent, and a value that is shown is compared. */
export const UNSHOWN: ArmRules = { satisfiedBy: (_declared, observed) => observed === null || observed === "" };

/** An old resource that does not show such a flag may have it on, so a declared `false` must be written. */
const MAY_BE_ON = /^allow|public|access|local/i;

/** The rules for a string, or for each string in a list or a map, by the name of its field. */
export function spellingOfText(name: string): ArmRules {
  return {
    normalize: /(location|region)(s|Name)?$/i.test(name) ? normalizeRegion : normalizeText,
    satisfiedBy: sameSwitch,
  };
}

/** Azure leaves out a flag that is off. */
export function spellingOfFlag(name: string): ArmRules {
  return MAY_BE_ON.test(name) ? {} : ONE_WAY;
}
