import { leavesOf } from "../../kind/field.ts";
import type { Kind, ObservedState } from "../../kind/kind.ts";
import { getPath, type JsonObject } from "../../util/json.ts";
import { listSome } from "../../util/text.ts";
import type { Unknown } from "../resolve/resolve.ts";
import { blocked, type Result, retryable, working } from "../result.ts";

export function awaitInputs(unknowns: Unknown[]): Result | undefined {
  const first = unknowns.find(({ source }) => source === "parent") ?? unknowns[0];
  if (first === undefined) return undefined;
  const [reason, remedy] = unknowns.some((unknown) => unknown.permanent)
    ? ["ReferenceInvalid", "Fix the reference, or the object that it names"]
    : ["ReferenceNotReady", "This object is synced as soon as what it names is ready"];
  const cause = listSome(unknowns.map((unknown) => unknown.cause));
  return { state: "unresolved", reason, cause, remedy, awaits: first.source };
}

/** Why a resource in this state is not ready, whatever its fields are. */
export function awaitCloud(observedState: ObservedState): Result | undefined {
  const { state, note } = observedState;
  if (state === "busy")
    return awaitUse(observedState) ?? working("CloudBusy", note ?? "The cloud is still working on the resource");
  if (state === "deleting") return working("CloudBusy", note ?? "The cloud is deleting the resource");
  if (state === "failed")
    return blocked("ResourceFailed", note ?? "The resource has failed", "Fix the spec or the resource");
  if (state === "scheduled")
    return blocked("ScheduledForDeletion", note ?? "The resource is scheduled for deletion", "Restore it");
  return undefined;
}

export function awaitUse({ unusable }: ObservedState): Result | undefined {
  return unusable && retryable(unusable.reason, unusable.cause);
}

/** Why the cloud may have discarded a write of this spec that it accepted. */
export function whyDiscarded({ fields }: Kind, spec: JsonObject): string | undefined {
  return leavesOf(fields)
    .map(({ path, field }) => field.mayDiscard?.(getPath(spec, path) ?? null))
    .find((reason) => reason !== undefined);
}
