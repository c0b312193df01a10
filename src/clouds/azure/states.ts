/* The states in which Azure refuses a PUT, or in which a resource cannot be used. */

import { CloudError } from "../../kind/errors.ts";
import type { ObservedState } from "../../kind/kind.ts";
import { asJsonObject, type JsonObject, nonEmptyString } from "../../util/json.ts";
import type { ArmApi } from "./api.ts";
import { parseId, sameName } from "./id.ts";
import type { ArmKind, WritableStates } from "./kind.ts";
import { provisioningStateOf, stateOf } from "./operations.ts";
import { readTagged } from "./parents.ts";
import { isDenied } from "./tags.ts";

/** ASO's reasons. */
const BLOCKED = "ReconciliationBlocked";
const UNUSABLE = "PostReconciliationFailure";

/** Returns the resource's state, unless it is one that takes a PUT. */
function blockingState({ at, states }: WritableStates, reply: JsonObject | undefined): string | undefined {
  const state = nonEmptyString(asJsonObject(reply?.properties)[at]);
  return states.some((writable) => sameName(writable, state ?? writable)) ? undefined : state;
}

export function readState(data: ArmKind, reply: JsonObject): Pick<ObservedState, "state" | "note" | "unusable"> {
  const provisioning = provisioningStateOf(reply);
  const state = stateOf(provisioning);
  if (state !== "ready") return { state, note: `Azure shows the provisioning state ${provisioning}` };
  const blocking = data.writableIn && blockingState(data.writableIn, reply);
  if (blocking)
    return { state: "busy", unusable: { reason: BLOCKED, cause: `Azure takes no change in the state ${blocking}` } };
  const [failure, cause] = [data.whyFailed?.(reply), data.whyUnusable?.(reply)];
  if (failure) return { state: "failed", note: failure };
  return { state, unusable: cause === undefined ? undefined : { reason: UNUSABLE, cause } };
}

/**
 * Throws while the owner is in a state in which Azure refuses calls for its children. The credential may have access to
 * the child alone, so an owner that it cannot read holds up nothing.
 */
export async function awaitOwner({ ownerWritableIn }: ArmKind, api: ArmApi, id: string): Promise<void> {
  if (ownerWritableIn === undefined) return;
  const owner = parseId(id)?.owner ?? "";
  const reply = await readTagged(api, owner).catch((error: unknown) =>
    isDenied(error) ? undefined : Promise.reject(error),
  );
  const state = blockingState(ownerWritableIn, reply);
  if (state === undefined) return;
  const message = `The owner ${parseId(owner)?.name} is in the state ${state}`;
  throw new CloudError({ code: BLOCKED, message, refused: true, remedy: "This goes on when the owner is ready" });
}
