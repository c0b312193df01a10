import { leavesOf, type Members } from "../../src/engine/field.ts";
import { getPath, isFields } from "../../src/support/json.ts";
import type { Trial } from "./trial.ts";

/** The paths of the innermost fields, also within lists, that none of the objects has. */
export function unsetPaths(members: Members, objects: unknown[], prefix: string): string[] {
  return Object.entries(members).flatMap(([name, field]) => {
    const values = objects.flatMap((object) => (isFields(object) ? (object[name] ?? []) : []));
    const inner = field.members ?? field.items?.members;
    if (inner) return unsetPaths(inner, values, `${prefix}.${name}`);
    return values.length > 0 ? [] : [`${prefix}.${name}`];
  });
}

function referencePaths(members: Members, prefix = ""): string[] {
  return Object.entries(members).flatMap(([name, field]) => [
    ...(field.reference ? [prefix + field.reference.field] : []),
    ...referencePaths(field.members ?? field.items?.members ?? {}, `${prefix}${name}.`),
  ]);
}

/** What the steps would leave untried, given one trial of each variant of a kind. */
export async function uncoveredPaths(trials: Trial[]) {
  const { fields, statusFields } = trials[0].kind;
  const variants = trials.map(({ variant }) => variant);
  const specs = variants.map(({ spec }) => spec);
  const statuses = await Promise.all(trials.map(async (trial) => (await trial.createBySdk()).status));
  const isChanged = (path: string) =>
    variants.some(
      ({ spec, edits, immutable }) => getPath(spec, path) !== undefined && path in { ...edits, ...immutable },
    );
  const unchanged = leavesOf(fields)
    .map(({ path }) => path)
    .filter((path) => !isChanged(path));
  const unresolved = referencePaths(fields).filter((path) => !variants.some(({ references }) => references?.[path]));
  const paths = [
    ...unsetPaths(fields, specs, "spec"),
    ...[...unchanged, ...unresolved].map((path) => `spec.${path}`),
    ...unsetPaths(statusFields, statuses, "status"),
  ];
  return [...new Set(paths)].sort();
}
