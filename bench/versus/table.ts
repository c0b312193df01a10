import { median } from "../support.ts";
import type { Lookup, Results, Target } from "./scenario.ts";

const NUMBER = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

export function show(value: number): string {
  return NUMBER.format(value);
}

export function mediansOf(results: Results): Lookup {
  return (contender, figure) => median(results[contender]?.[figure] ?? []);
}

/** Markdown. A cell is the median, with the least and the most of the runs where they differ. */
export function tableOf(results: Results): string {
  const contenders = Object.keys(results);
  const figures = new Set(Object.values(results).flatMap(Object.keys));
  const rows = [...figures].map((figure) => [figure, ...contenders.map((name) => cellOf(results[name]?.[figure]))]);
  const head = ["", ...contenders];
  return [head, head.map(() => "-"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function cellOf(values: number[] | undefined): string {
  if (values === undefined) return "";
  const [least, most] = [show(Math.min(...values)), show(Math.max(...values))];
  return least === most ? least : `${show(median(values))} (${least} to ${most})`;
}

export function isMet({ value, atLeast = -Infinity, atMost = Infinity, below = Infinity }: Target): boolean {
  return value >= atLeast && value <= atMost && value < below;
}

export function lineOf({ name, value, atLeast, atMost, below }: Target): string {
  const bounds = Object.entries({ "at least": atLeast, "at most": atMost, below });
  const goal = bounds.flatMap(([words, bound]) => (bound === undefined ? [] : `${words} ${show(bound)}`));
  return `${name}: ${show(value)}; target ${goal.join(", ")}`;
}
