import type { Kind } from "../../kind/kind.ts";
import type { StringMap } from "../../util/json.ts";
import type { Annotations } from "./annotations.ts";

/** Reads the annotations `GROUP/NAME` that steer the kind's calls. */
export function readOptions({ group, options = {} }: Kind, own: Annotations): StringMap {
  const entries = Object.entries(options).flatMap(([name, option]) => {
    const value = own.text(`${group}/${name}`);
    if (value === undefined) return [];
    const expected = option.validate(value);
    if (expected) own.reject(`${group}/${name}`, value, expected);
    return [[name, value]];
  });
  return Object.fromEntries(entries);
}
