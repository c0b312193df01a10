import { canonical, filterEntries, getPath, type Json, type Strings, sameJson } from "../../support/json.ts";
import { digest } from "../../support/text.ts";
import { sameMeaning } from "../compare.ts";
import type { Goal } from "../desired.ts";
import type { Reading } from "../kind.ts";
import { fingerprintOf } from "../resolve.ts";
import { isAwaited, type Situation } from "../situation.ts";

/*
 * Some clouds accept a write and then show another value. Writing again would change nothing, so the pair of the
 * declared value and the cloud's answer is remembered, and is no difference for as long as neither moves.
 */

/** A held leaf as one read shows it. `signature` is the same for as long as the same write would set it. */
export interface Sighting {
  goal: Goal;
  from: Json | undefined;
  signature: string;
}

function mark(value: Json | undefined): string {
  return digest(canonical(value)).slice(0, 12);
}

function answerOf({ goal, from }: Sighting): string {
  return `${mark(goal.value)} ${mark(from)}`;
}

/** Whether the cloud's value only adds to the declared one. */
export function isCovered({ goal: { field, value }, from }: Sighting): boolean {
  return value !== undefined && field.covers?.(value, from ?? null) === true;
}

/** What was taken out of a declared value is still covered by the cloud's, so only the record shows such an edit. */
export function wasRedeclared({ progress }: Situation, { goal }: Sighting): boolean {
  return progress.answers?.[goal.path]?.startsWith(mark(goal.value)) === false;
}

/** Whether the cloud's value is what it made of the declared one. */
export function isAnswer(situation: Situation, sighting: Sighting, reading: Reading): boolean {
  const { kind, progress, inputs } = situation;
  if (!kind.mayOverride) return false;
  if (progress.answers?.[sighting.goal.path] === answerOf(sighting)) return true;
  const justWritten = progress.written?.whole === true && progress.written.spec === fingerprintOf(inputs);
  if (!justWritten) return wasInherited(situation, sighting);
  // After one write, another value may also be an edit from outside that came before our read.
  const credible = progress.written?.again === true || sighting.from === undefined || isCovered(sighting);
  return credible && reading.state === "ready" && !isAwaited(situation, sighting.signature);
}

/** Another controller wrote this very value, and then read the same answer. */
function wasInherited({ subject }: Situation, { goal: { path, field, value }, from }: Sighting): boolean {
  const answer = getPath(subject.inheritedAnswers ?? {}, path);
  return answer !== undefined && sameJson(getPath(subject.spec, path), value) && sameMeaning(field, answer, from);
}

/** The record after this read. `settled` are the leaves to record, and `open` the paths that keep what they had. */
export function reviseAnswers({ kind, progress }: Situation, settled: Sighting[], open: string[]): Strings | undefined {
  if (!kind.mayOverride) return undefined;
  const declared = settled.filter(({ goal }) => !goal.removed);
  const answers = {
    ...filterEntries(progress.answers ?? {}, (path) => open.includes(path)),
    ...Object.fromEntries(declared.map((sighting) => [sighting.goal.path, answerOf(sighting)])),
  };
  return Object.keys(answers).length > 0 ? answers : undefined;
}
