/* ASO's `--crd-pattern`: globs with `;` between them, each matched without case against a whole `GROUP/Kind`. */

import type { GroupKind } from "../util/object.ts";
import { globOf } from "../util/text.ts";

export function globsIn(pattern: string): string[] {
  return pattern
    .split(";")
    .map((glob) => glob.trim())
    .filter((glob) => glob !== "");
}

export function matchesGlob(glob: string, { group, kind }: GroupKind): boolean {
  return globOf(glob, "i").test(`${group}/${kind}`);
}
