import { leavesOf, type Members } from "../../src/kind/field.ts";
import type { Kind } from "../../src/kind/kind.ts";
import { getPath, isJsonObject, isWithin, type JsonObject } from "../../src/util/json.ts";
import type { ConformanceRun } from "./conformance-run.ts";
import type { LoadedFixture } from "./fixture.ts";

/** The paths of the innermost fields, also within lists and maps, that none of the objects has. */
export function unsetPaths(members: Members, objects: unknown[], prefix: string): string[] {
  return Object.entries(members).flatMap(([name, field]) => {
    const values = objects.flatMap((object) => (isJsonObject(object) ? (object[name] ?? []) : []));
    const inner = field.members ?? field.items?.members;
    const items = field.type === "map" ? values.flatMap((map) => Object.values(map)) : values;
    if (inner) return unsetPaths(inner, items, `${prefix}.${name}`);
    return values.length > 0 ? [] : [`${prefix}.${name}`];
  });
}

/** What a kind's runs have left uncovered. The fake knows too little of AWS to fill a status, so that is not demanded. */
export function uncoveredPaths({ fields, statusFields, modelOnly }: Kind, runs: ConformanceRun[]) {
  const variants = runs.map(({ variant }) => variant);
  const isChanged = (path: string) =>
    variants.some(({ spec, edits = {}, immutable }) => {
      const changed = Object.assign({ ...edits, ...immutable }, ...Object.values(edits).map(({ also }) => also));
      return getPath(spec, path) !== undefined && Object.keys(changed).some((each) => isWithin(path, each));
    });
  const unchanged = leavesOf(fields).filter(
    ({ path, field }) => field.writeOnly !== "request-only" && !isChanged(path),
  );
  const paths = [
    ...unsetPaths(
      fields,
      variants.map(({ spec }) => spec),
      "spec",
    ),
    ...unchanged.map(({ path }) => `spec.${path}`),
    ...unsetPaths(
      modelOnly ? {} : statusFields,
      runs.flatMap(({ statuses }) => statuses),
      "status",
    ),
  ];
  return [...new Set(paths)].sort();
}

/** What the reference says of a kind that has these variants' specs, but for which leaves stock moto keeps. */
export function exercisedBy({ fields }: Kind, { readBy, excused = {} }: LoadedFixture, specs: JsonObject[]) {
  const paths = leavesOf(fields).map(({ path }) => path);
  const unseen = Object.keys(excused).filter((path) => path.startsWith("status."));
  return {
    readBy,
    set: paths.filter((path) => specs.some((spec) => getPath(spec, path) !== undefined)).sort(),
    never: [...unsetPaths(fields, specs, "spec"), ...unseen].sort(),
  };
}
