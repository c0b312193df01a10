import type { Verdict } from "../../engine/verdict.ts";
import { asFields, asList, asText, type Fields } from "../../support/json.ts";
import { sentence, timestamp, truncate } from "../../support/text.ts";

export interface Condition {
  type: string;
  status: "True" | "False" | "Unknown";
  severity?: string;
  reason?: string;
  message?: string;
}

const LONGEST_TEXT = 4096;

export function findCondition(status: Fields | undefined, type: string): Fields | undefined {
  return asList(status?.conditions)
    .map(asFields)
    .find((condition) => condition.type === type);
}

/** The cause and the remedy. */
export function explain({ cause, remedy }: Verdict): string {
  return remedy ? `${sentence(cause)} ${sentence(remedy)}` : cause;
}

/** `Ready`, and what kstatus reads beside it. */
export function standardConditions(verdict: Verdict): Condition[] {
  const status = verdict.state === "synced" ? "True" : "False";
  return [{ type: "Ready", status, reason: verdict.reason, message: explain(verdict) }, ...kstatusConditions(verdict)];
}

/** The two conditions that kstatus, and so Flux and Helm, reads. */
export function kstatusConditions(verdict: Verdict): Condition[] {
  const details = { status: "True", reason: verdict.reason, message: explain(verdict) } as const;
  if (verdict.state === "terminal") return [{ type: "Stalled", ...details }];
  return verdict.state === "working" ? [{ type: "Reconciling", ...details }] : [];
}

export function readyMessageOf(status: Fields | undefined): string | undefined {
  return asText(findCondition(status, "Ready")?.message);
}

export interface Stamp {
  previous: Fields | undefined;
  generation: number;
  now: number;
  /** This type's time also moves with each generation. */
  movesWithGeneration?: string;
}

export function stampCondition({ type, status, severity, reason, message }: Condition, stamp: Stamp): Fields {
  return {
    type,
    status,
    severity,
    reason: reason && truncate(reason, LONGEST_TEXT),
    message: message && truncate(message, LONGEST_TEXT),
    observedGeneration: stamp.generation,
    lastTransitionTime: transitionTime(type, status, stamp),
  };
}

function transitionTime(
  type: string,
  status: string,
  { previous, generation, now, movesWithGeneration }: Stamp,
): string {
  const before = findCondition(previous, type);
  const time = Date.parse(String(before?.lastTransitionTime));
  if (before === undefined || Number.isNaN(time)) return timestamp(now);
  const newGeneration = type === movesWithGeneration && before.observedGeneration !== generation;
  if (!newGeneration) return timestamp(before.status === status ? time : Math.max(now, time));
  // Times are whole seconds, and a client that waits for a later one must get it.
  return timestamp(Math.max(now, time + 1000));
}
