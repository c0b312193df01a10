import { sameMeaning } from "../../kind/compare.ts";
import { isUnreadable, leavesOf, rootOf } from "../../kind/field.ts";
import { hasSecret, isVersioned, maskSecrets } from "../../kind/secrets.ts";
import { canonical, getPath, type Json, type JsonObject, type StringMap, withPath } from "../../util/json.ts";
import { truncate } from "../../util/text.ts";
import type { FoundResource } from "../observe/observe.ts";
import { maskValue } from "../observe/sensitive.ts";
import { type DesiredField, desiredFieldsOf } from "../resolve/desired.ts";
import { describeProtection, keepProtectedItems, keepProtections } from "../resolve/protections.ts";
import type { Claim } from "../state/claim.ts";
import type { FieldDiff } from "./actions.ts";
import type { PlanInput } from "./input.ts";
import {
  isCovered,
  isServerValue,
  mayBeRewritten,
  type ObservedField,
  reviseServerValues,
  unconfirmedEntries,
  wasRedeclared,
} from "./server-values.ts";

/** A `FieldDiff` with the desired field that it came from. */
export type ManagedFieldDiff = FieldDiff & ObservedField;

export interface Comparison {
  desiredFields: DesiredField[];
  diffs: ManagedFieldDiff[];
  /** The observed spec, overlaid with the desired values of the managed fields. */
  whole: JsonObject;
  serverValues?: StringMap;
  warnings: string[];
}

const MAX_VALUE = 300;

/** Compares every managed field except the tags. */
export function compareFields(
  input: PlanInput,
  claim: Pick<Claim, "managedPaths" | "state">,
  found: FoundResource,
): Comparison {
  const { kind, managed, resolved, justCreated } = input;
  const ignored = justCreated ? [] : managed.settings.ignoredPaths;
  const excluded = [...ignored, ...resolved.unknowns.map(({ leaf }) => leaf)];
  const observed = found.observedState.spec;
  const managedFields = { managedPaths: claim.managedPaths, created: claim.state === "created", excluded };
  const desiredFields = desiredFieldsOf(kind, resolved.spec, managedFields).map((desired) =>
    keepProtectedItems(keepProtections(desired, resolved.spec, observed), found.observedState),
  );
  const tagField = kind.tagging?.inUpdateGroup ? undefined : kind.tagging?.field;
  const compared = desiredFields.filter(({ path }) => path !== tagField && !isUnread(found, path));
  const whole = compared.reduce((fields, { path, value }) => withPath(fields, path, value), observed);
  const warnings = compared.flatMap(({ protections = [] }) => protections.map(describeProtection));
  const comparison: Comparison = { desiredFields, diffs: [], whole, warnings };
  const accepted: ObservedField[] = [];
  for (const diff of compared.map((desired) => diffOf(input, desired, observed))) {
    const { path, field, removed } = diff.desired;
    const isUnsent = hasUnsentSecret(input, diff.desired);
    const agrees =
      !isUnsent &&
      !isNewAndUnshown(input, claim.managedPaths, diff) &&
      isInSync(input, { ...diff, from: found.sensitiveValues?.[path] ?? diff.from });
    const whyIgnored = agrees
      ? undefined
      : (found.observedState.ignored?.[path] ?? field.ignoreWhen?.(whole, observed));
    const overridden =
      !agrees && !isUnsent && whyIgnored === undefined && isServerValue(input, diff, found.observedState);
    const reason =
      overridden && !isCovered(diff) && !mayBeRewritten(diff) ? describeServerValue(input, diff) : whyIgnored;
    if (overridden || (agrees && isCovered(diff))) accepted.push(diff);
    if (reason !== undefined && !removed) comparison.warnings.push(`spec.${path} has no effect: ${reason}`);
    if (!agrees && whyIgnored === undefined && !overridden) comparison.diffs.push(diff);
  }
  const open = [...excluded, ...comparison.diffs.map(({ path }) => path)];
  const unconfirmed = unconfirmedEntries(input, comparison.diffs, found.observedState);
  return { ...comparison, serverValues: reviseServerValues(input, accepted, open, unconfirmed) };
}

function describeServerValue(input: PlanInput, diff: ManagedFieldDiff): string {
  return `the cloud accepted it, but shows ${diff.from === undefined ? "no value" : quoteValue(input, diff, diff.from)}`;
}

/** Quotes one side of a diff for a message, masked and truncated. */
export function quoteValue(
  { managed }: PlanInput,
  { path, desired }: ManagedFieldDiff,
  value: Json | undefined,
): string {
  return truncate(canonical(maskValue(desired.field, value, getPath(managed.spec, path))), MAX_VALUE);
}

export function isUnread({ unread }: FoundResource, path: string): boolean {
  return unread.some(({ fieldNames }) => fieldNames.includes(rootOf(path)));
}

/** The diff holds no secret, since plans show it and status records digests of it. */
function diffOf(input: PlanInput, unmasked: DesiredField, observed: JsonObject): ManagedFieldDiff {
  const { path, field } = unmasked;
  const desired = { ...unmasked, value: maskSecrets(field, unmasked.value) };
  const version = input.resolved.versions[path];
  if (isUnreadable(field)) {
    const from = assumedVersions(input)?.[path];
    return { path, from, to: version, desired, signature: `${path}=${canonical(version)}` };
  }
  const signature = `${path}=${canonical(desired.value)}${version ?? ""}`;
  return { path, from: getPath(observed, path), to: desired.value, desired, signature };
}

/**
 * Whether an edit has added a field that the cloud may leave out of its reads. Only a write makes sure of its value, so
 * the field becomes managed once that write's outcome is accepted as a server value. With no managed paths there was no
 * edit.
 */
export function isNewAndUnshown({ kind }: PlanInput, managedPaths: readonly string[], diff: ManagedFieldDiff): boolean {
  const { path, from, to, desired } = diff;
  if (!kind.mayOverride || desired.field.immutable) return false;
  const isNew = managedPaths.length > 0 && !managedPaths.includes(path);
  return isNew && from === undefined && isCovered(diff) && !sameMeaning(desired.field, from, to);
}

/**
 * Whether a secret within a readable leaf has changed since the leaf was last sent. A removed leaf that stays as a
 * protection has none to send, and a write could only clear those that the cloud has.
 */
function hasUnsentSecret(input: PlanInput, { path, field, removed, protections }: DesiredField): boolean {
  if (isUnreadable(field) || !hasSecret(field) || (removed && protections)) return false;
  const sent = assumedVersions(input);
  return sent !== undefined && sent[path] !== input.resolved.versions[path];
}

function isInSync(input: PlanInput, diff: ManagedFieldDiff): boolean {
  const { desired, from, to, signature } = diff;
  const same = isUnreadable(desired.field)
    ? assumedVersions(input) === undefined || from === to
    : sameMeaning(desired.field, from, to);
  // A field without a default is reset by omitting it from a write. After that write, any live value is accepted.
  if (same || (desired.value === undefined && input.expectations.has(signature))) return true;
  return isCovered(diff) && !wasRedeclared(input, diff);
}

/**
 * The write-only versions that the cloud has. With no record we assume the current ones, so a rotated secret is not
 * overwritten.
 */
export function assumedVersions({
  kind,
  resolved,
  privateState: { writeOnlyVersions },
}: PlanInput): StringMap | undefined {
  const secrets = leavesOf(kind.fields).flatMap(({ path, field }) => (isVersioned(field) ? [path] : []));
  if (writeOnlyVersions || secrets.length === 0 || resolved.unknowns.some(({ leaf }) => secrets.includes(leaf)))
    return writeOnlyVersions;
  return resolved.versions;
}

export function specPaths(differences: readonly FieldDiff[]): string[] {
  return differences.map(({ path }) => `spec.${path}`);
}
