import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isWithin } from "../../src/util/json.ts";

/** How far the conformance test takes one AWS kind. A path names a member of a list's items without `[]`. */
export interface Exercised {
  /** Whether the test reads the cloud with SDK calls of its own, or with the kind's. */
  readBy: "sdk" | "kind";
  /** The leaves of the spec whose values stock moto keeps. */
  stock: string[];
  /** The other leaves that the test sets. */
  patched: string[];
  /** The fields that never have a value, as `spec.PATH` or `status.PATH`. */
  never: string[];
}

export function exercisedFile(service: string): string {
  return fileURLToPath(new URL(`../../test/fields/exercised/${service}.json`, import.meta.url));
}

/** What `make exercised` recorded for a service, by kind. */
export function readExercised(service: string): Record<string, Exercised> {
  const file = exercisedFile(service);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
}

export function exercisedOf(service: string, kind: string): Exercised {
  const record = readExercised(service)[kind];
  if (!record) throw new Error(`${exercisedFile(service)} lacks ${kind}. Run: KINDS=${service} make exercised`);
  return record;
}

/** The cell of the column "Tested on". It is empty for an object whose members each have their own. */
export function testedOn(
  { stock, patched, never }: Exercised,
  part: "spec" | "status",
  shownPath: string,
  modelOnly = false,
): string {
  const path = shownPath.replaceAll("[]", "");
  const isIn = (paths: string[], full: string = path): boolean => paths.some((each) => isWithin(full, each));
  if (isIn(never, `${part}.${path}`)) return "nothing";
  if (part === "status" || isIn(patched)) return modelOnly ? "API model" : "patched moto";
  return isIn(stock) ? "stock moto" : "";
}
