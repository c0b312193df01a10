import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** `make upstream` checks this file against its results, and with `OPTIONS=--update` rewrites it. */
export const REPLAYED_FILE: string = fileURLToPath(new URL("../../test/upstream/replayed.json", import.meta.url));

/** The same for the pairs that were recorded on Azure. */
export const PAIRED_FILE: string = fileURLToPath(new URL("../../test/upstream/paired.json", import.meta.url));

/** The numbers of scenes that a kind has passed, by what they try. */
type Replayed = Partial<Record<"imports" | "plans" | "refusals" | "pairs", number>>;

/** Such as `3 imports and 1 plan`. Empty if there is no recording of the kind. */
export function replayedScenes(service: string, kind: string, file: string = REPLAYED_FILE): string {
  const replayed: Record<string, Replayed> = JSON.parse(readFileSync(file, "utf8"));
  const counts = Object.entries(replayed[`${service}/${kind}`] ?? {});
  return new Intl.ListFormat("en-GB").format(
    counts.map(([plural, count]) => `${count} ${count === 1 ? plural.slice(0, -1) : plural}`),
  );
}
