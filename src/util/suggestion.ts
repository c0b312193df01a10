import { closest, distance } from "fastest-levenshtein";
import { quote } from "./text.ts";

/** A "Did you mean" sentence if one of `names` is close to `name`, and otherwise an empty string. */
export function suggestion(name: string, names: string[]): string {
  const lower = names.map((each) => each.toLowerCase());
  const [typed, most] = [name.toLowerCase().slice(0, 256), name.length > 6 ? 2 : 1];
  const nearest = closest(typed, lower);
  const meant = nearest !== undefined && distance(typed, nearest) <= most ? names[lower.indexOf(nearest)] : undefined;
  return meant === undefined ? "" : `. Did you mean ${quote(meant)}?`;
}
