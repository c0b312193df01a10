import { type Fields, getPath, isWithin, type Json } from "../support/json.ts";
import { defaultOf, type Leaf, leavesOf } from "./field.ts";
import type { Kind } from "./kind.ts";

/** A held leaf, and the value that it should have. */
export interface Goal extends Leaf {
  value: Json | undefined;
  /** The user removed it: it is reset once, and then no longer held. */
  removed: boolean;
}

export interface Holding {
  /** The paths in the claim. */
  held: readonly string[];
  /** We created the resource. */
  created: boolean;
  /** Paths to leave alone: those that the user has us ignore, and those whose values are unknown. */
  excluded: readonly string[];
}

/** The leaves that we compare and write. Whatever is not among them is left as the cloud has it. */
export function goalsOf(kind: Kind, spec: Fields, holding: Holding): Goal[] {
  return leavesOf(kind.fields)
    .filter(({ path, field }) => !field.callOption && !holding.excluded.some((excluded) => isWithin(path, excluded)))
    .map((leaf) => goalOf(leaf, getPath(spec, leaf.path), holding))
    .filter((goal) => goal !== undefined);
}

function goalOf(leaf: Leaf, declared: Json | undefined, { held, created }: Holding): Goal | undefined {
  const { path, field } = leaf;
  if (declared !== undefined && declared !== null && declared !== "")
    return { ...leaf, value: declared, removed: false };
  const value = defaultOf(field);
  const implied = field.held === "always" || (field.held === "if-created" && created);
  if (implied || (declared === "" && value !== undefined)) return { ...leaf, value, removed: false };
  const resettable = !field.immutable && !field.writeOnly && (value !== undefined || field.resetByOmission === true);
  return resettable && held.includes(path) ? { ...leaf, value, removed: true } : undefined;
}

/** The paths to hold for a spec, before anything is known of the resource. */
export function declaredPaths(kind: Kind, spec: Fields, ignored: readonly string[]): string[] {
  return goalsOf(kind, spec, { held: [], created: false, excluded: ignored })
    .filter(({ path }) => getPath(spec, path) !== undefined)
    .map(({ path }) => path)
    .sort();
}
