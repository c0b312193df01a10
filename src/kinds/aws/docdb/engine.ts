/* DocumentDB shares its API with RDS and Neptune, so replies have their clusters and instances too. */

import { ignoreCase, type Json, type ObservedState, Terminal } from "moorline";

const FAILED = /fail(ed|ure)|^(inaccessible|incompatible|insufficient)-|^restore-error$/;

export const engineRules = {
  normalize: ignoreCase,
  validate: (engine: Json): string | undefined => (ignoreCase(engine) === "docdb" ? undefined : "must be docdb"),
};

export function otherServiceOf({ Engine }: { Engine?: string }): string | undefined {
  if (Engine === "docdb") return undefined;
  return Engine === "neptune" ? "Neptune" : "RDS";
}

/** Another service's resource is never adopted, so no object of DocumentDB can change or delete it. */
export function assertOwnEngine(database: { Engine?: string }): void {
  const service = otherServiceOf(database);
  if (service)
    throw new Terminal(`The resource of this name belongs to ${service}, not to DocumentDB. Choose another name`);
}

/** The state of a cluster or an instance. */
export function stateOf(status = "unknown"): Pick<ObservedState, "state" | "note"> {
  if (status === "available" || status === "backing-up") return { state: "ready" };
  const state = status === "deleting" ? "deleting" : FAILED.test(status) ? "failed" : "busy";
  return { state, note: `Its status in DocumentDB is ${status}` };
}
