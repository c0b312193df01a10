import { sameMeaning } from "../../kind/compare.ts";
import { isUnreadable } from "../../kind/field.ts";
import type { ObservedState } from "../../kind/kind.ts";
import { canonical, filterEntries, getPath, type Json, type StringMap, sameJson } from "../../util/json.ts";
import { digest } from "../../util/text.ts";
import { maskValue } from "../observe/sensitive.ts";
import type { DesiredField } from "../resolve/desired.ts";
import { fingerprintOf } from "../resolve/resolve.ts";
import { isAwaited, type PlanInput } from "./input.ts";

/*
 * Some clouds accept a write and then show another value: a *server value*. Writing again would change nothing. So the
 * private state records digests of the declared value and the server value, and the pair is not a difference until
 * either changes.
 */

/** A managed field as one read shows it. `signature` identifies the write that would set it. */
export interface ObservedField {
  desired: DesiredField;
  from: Json | undefined;
  signature: string;
}

/** A value that changes with every write, such as a timestamp, is accepted after this many repeated writes. */
const MAX_REPEATS = 3;

function shortDigest(value: Json | undefined): string {
  return digest(canonical(value)).slice(0, 12);
}

/** The value as declared, without the live protections that were merged into it. */
function declaredValueOf({ value, protections, unprotected }: DesiredField): Json | undefined {
  return protections ? unprotected : value;
}

function digestOfDeclared(desired: DesiredField): string {
  return shortDigest(declaredValueOf(desired));
}

/** Status shows the entry, so no possible secret of the live value enters its digest. */
function entryOf(observedField: ObservedField): string {
  const { desired, from } = observedField;
  const masked = maskValue(desired.field, from, declaredValueOf(desired));
  // Masking could make a later value that differs look the same as this one.
  return `${digestOfDeclared(desired)} ${isCovered(observedField) ? "covered" : shortDigest(masked)}`;
}

/** Whether the cloud's value only adds to the declared one. */
export function isCovered({ desired: { field, value }, from }: ObservedField): boolean {
  return value !== undefined && field.satisfiedBy?.(value, from ?? null) === true;
}

/** Whether the cloud's value may be its own form of the declared one. */
export function mayBeRewritten({ desired: { field, value }, from }: ObservedField): boolean {
  return value !== undefined && from !== undefined && field.mayBecome?.(value, from) === true;
}

/**
 * Whether the declared value has changed since it was recorded. `satisfiedBy` cannot detect a removal, as the live
 * value still covers the rest.
 */
export function wasRedeclared({ privateState }: PlanInput, { desired }: ObservedField): boolean {
  return privateState.serverValues?.[desired.path]?.startsWith(digestOfDeclared(desired)) === false;
}

/** Whether the live value is the server value for the declared one, rather than drift. */
export function isServerValue(input: PlanInput, observedField: ObservedField, observedState: ObservedState): boolean {
  const isRewritten = mayBeRewritten(observedField);
  if (isUnreadable(observedField.desired.field) || (!input.kind.mayOverride && !isRewritten)) return false;
  const recorded = input.privateState.serverValues?.[observedField.desired.path];
  if (recorded === entryOf(observedField)) return true;
  // Only a read within the lag of our write is taken for its outcome: a later change is drift, unless it still has all
  // that is declared. A stale read may be recorded here. The next read then differs from it, which at most repeats the write.
  if (isRewritten)
    return (
      wasWrittenLast(input, observedField) && (isCovered(observedField) || isAwaited(input, observedField.signature))
    );
  const repeats = repeatsOf(input);
  if (repeats === undefined) return wasInherited(input, observedField);
  // A different value could also be an outside edit between our write and our read, unless it follows two writes in a
  // row.
  const confirmed = recorded === unconfirmedEntryOf(observedField, repeats - 1) || repeats >= MAX_REPEATS;
  const credible = confirmed || observedField.from === undefined || isCovered(observedField);
  return credible && showsOutcome(input, observedField, observedState);
}

/** Whether the cloud has accepted this value of the field, and no other since. */
function wasWrittenLast({ expectations }: PlanInput, { desired, signature }: ObservedField): boolean {
  const writes = [...expectations].filter(([each]) => each.startsWith(`${desired.path}=`));
  return writes.sort(([, one], [, other]) => one - other).at(-1)?.[0] === signature;
}

/** How often the last write was repeated, if it carried the whole of the current spec. */
function repeatsOf({ privateState: { written }, resolved }: PlanInput): number | undefined {
  return written?.whole && written.spec === fingerprintOf(resolved) ? written.repeats : undefined;
}

function showsOutcome(input: PlanInput, { signature }: ObservedField, { state }: ObservedState): boolean {
  return state === "ready" && !isAwaited(input, signature);
}

function unconfirmedEntryOf(observedField: ObservedField, repeats: number): string {
  return `${entryOf(observedField)} after ${repeats}`;
}

/** Entries for the values that followed our write, but are not yet accepted as server values. */
export function unconfirmedEntries(input: PlanInput, diffs: ObservedField[], observedState: ObservedState): StringMap {
  const repeats = repeatsOf(input);
  if (repeats === undefined) return {};
  const shown = diffs.filter((diff) => showsOutcome(input, diff, observedState));
  return Object.fromEntries(shown.map((diff) => [diff.desired.path, unconfirmedEntryOf(diff, repeats)]));
}

/** Whether ASO wrote this same declared value, and then read this same live value. */
function wasInherited({ managed }: PlanInput, { desired: { path, field, value }, from }: ObservedField): boolean {
  const serverValue = getPath(managed.inheritedServerValues ?? {}, path);
  return (
    serverValue !== undefined && sameJson(getPath(managed.spec, path), value) && sameMeaning(field, serverValue, from)
  );
}

/** The entries after this read. `settled` are the fields to record, and `open` the paths that keep their entries. */
export function reviseServerValues(
  { kind, privateState }: PlanInput,
  settled: ObservedField[],
  open: string[],
  unconfirmed: StringMap,
): StringMap | undefined {
  const declared = settled.filter((each) => !each.desired.removed && (kind.mayOverride || mayBeRewritten(each)));
  const serverValues = {
    ...filterEntries(privateState.serverValues ?? {}, (path) => open.includes(path)),
    ...(kind.mayOverride && unconfirmed),
    ...Object.fromEntries(declared.map((observedField) => [observedField.desired.path, entryOf(observedField)])),
  };
  return Object.keys(serverValues).length > 0 ? serverValues : undefined;
}
