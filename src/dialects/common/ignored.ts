import { leavesOf } from "../../kind/field.ts";
import type { Kind } from "../../kind/kind.ts";
import { isWithin } from "../../util/json.ts";
import { splitList } from "../../util/text.ts";
import type { Annotations } from "./annotations.ts";

export const IGNORE_FIELD_DRIFT = "services.k8s.aws/ignore-field-drift";

/**
 * Reads `ignore-field-drift`. An unknown path is an error, since a typo would let us overwrite the field that was
 * meant.
 */
export function readIgnoredPaths(kind: Kind, own: Annotations): string[] {
  return splitList(own.text(IGNORE_FIELD_DRIFT) ?? "").flatMap((item) => {
    // The paths within a field that takes any JSON are known only later, so they count as written.
    const written = item.replace(/^\.?spec\./i, "");
    if (
      leavesOf(kind.fields).some(({ path, field }) => field.open && kind.withSchema && written.startsWith(`${path}.`))
    )
      return [written];
    const wanted = written.toLowerCase();
    const names = (path: string, sibling?: string): string[] =>
      (sibling ? [path, path.replace(/[^.]+$/, sibling)] : [path]).map((name) => name.toLowerCase());
    const matches = leavesOf(kind.fields).filter(({ path, field }) =>
      names(path, field.reference?.field ?? field.fromConfig).some((name) => isWithin(name, wanted)),
    );
    if (matches.length === 0)
      own.reject(IGNORE_FIELD_DRIFT, item, `a list of fields that a ${kind.kind} has, each written as spec.NAME`);
    return matches.map(({ path }) => path);
  });
}
