import type { ObservedState } from "moorline";

/** The state of a transit gateway or of an attachment. */
export function transitStateOf(noun: string, state = ""): Pick<ObservedState, "state" | "note" | "undeletable"> {
  const note = `The ${noun} is ${state}`;
  if (state === "available") return { state: "ready" };
  if (state === "pendingAcceptance")
    return { state: "busy", note: `The gateway's owner has yet to accept the ${noun}` };
  if (state === "failed" || state === "rejected")
    return { state: "failed", note, undeletable: `${note}, and AWS removes it in time` };
  return { state: state === "deleting" ? "deleting" : "busy", note };
}
