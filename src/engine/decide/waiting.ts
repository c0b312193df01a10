import { listSome } from "../../support/text.ts";
import type { Reading } from "../kind.ts";
import type { Unknown } from "../resolve.ts";
import { blocked, type Verdict, working } from "../verdict.ts";

export function awaitInputs(unknowns: Unknown[]): Verdict | undefined {
  const first = unknowns.find(({ source }) => source === "container") ?? unknowns[0];
  if (first === undefined) return undefined;
  const [reason, remedy] = unknowns.some((unknown) => unknown.hopeless)
    ? ["ReferenceInvalid", "Mend the reference, or the object that it names"]
    : ["ReferenceNotReady", "This object is synced as soon as what it names is ready"];
  const cause = listSome(unknowns.map((unknown) => unknown.cause));
  return { state: "unresolved", reason, cause, remedy, awaits: first.source };
}

/** Why a resource in this state is not ready, whatever its fields are. */
export function awaitCloud({ state, note }: Reading): Verdict | undefined {
  if (state === "busy") return working("CloudBusy", note ?? "The cloud is still working on the resource");
  if (state === "deleting") return working("CloudBusy", note ?? "The cloud is deleting the resource");
  if (state === "failed")
    return blocked("ResourceFailed", note ?? "The resource has failed", "Mend the spec or the resource");
  if (state === "scheduled")
    return blocked("ScheduledForDeletion", note ?? "The resource is scheduled for deletion", "Restore it");
  return undefined;
}
