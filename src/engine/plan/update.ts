import { isUnreadable, leavesOf, rootOf } from "../../kind/field.ts";
import type { TagChange } from "../../kind/kind.ts";
import { formatOwner } from "../../kind/owner-tag.ts";
import { splitAtTagLimit } from "../../kind/tags.ts";
import { canonical, getPath, isWithin } from "../../util/json.ts";
import { listSome } from "../../util/text.ts";
import type { PrivateState } from "../managed-object.ts";
import type { FoundResource } from "../observe/observe.ts";
import { declaredPaths } from "../resolve/desired.ts";
import { diffTags, isTagChange, userTags, withoutServiceTags } from "../resolve/tags.ts";
import { type Result, SYNCED, terminal, working } from "../result.ts";
import type { Claim } from "../state/claim.ts";
import { type Action, applyOrWait, type FieldDiff, type NormalPlan, wait } from "./actions.ts";
import {
  assumedVersions,
  type Comparison,
  compareFields,
  isNewAndUnshown,
  type ManagedFieldDiff,
  quoteValue,
  specPaths,
} from "./differences.ts";
import { differingByDigest } from "./digests.ts";
import { isRepairedBy, REPAIR } from "./failed-work.ts";
import { isAwaited, isNew, type PlanInput } from "./input.ts";
import { awaitCloud, awaitInputs, awaitUse, whyDiscarded } from "./waiting.ts";

interface TagDiff {
  change: TagChange;
  /** Empty if only system tags differ. */
  differences: FieldDiff[];
  signature: string;
}

/** Plans the updates of a resource that is ours. */
export function planUpdate(input: PlanInput, claim: Claim, found: FoundResource): NormalPlan {
  const comparison = compareFields(input, claim, found);
  const tagDiff = input.untaggable ? undefined : compareTags(input, claim, found, comparison);
  const differences = [
    ...comparison.diffs.map(({ path, from, to }) => ({ path, from, to })),
    ...(tagDiff?.differences ?? []),
  ];
  const protecting = comparison.desiredFields.filter(({ protections }) => protections);
  const unsent = comparison.diffs
    .filter((diff) => isNewAndUnshown(input, claim.managedPaths, diff))
    .map(({ path }) => path);
  const managedPaths = pathsToManage(input, claim, found, [...differences, ...protecting]);
  const common = {
    claim: { ...claim, managedPaths: managedPaths.filter((path) => !unsent.includes(path)) },
    differences,
    shown: true,
    privateState: privateStateAfter(input, found, comparison),
    readError: found.unread[0]?.error,
    warnings: [...comparison.warnings, ...warnOfUnsent(input, found, comparison)],
  };
  const obstacle = checkImmutable(input, comparison.diffs);
  if (obstacle) return wait(obstacle, common);
  const waiting = awaitCloud(found.observedState);
  if (waiting && found.observedState.state !== "failed") return wait(waiting, common);
  const actions = writeActions(input, found, comparison, tagDiff);
  const result =
    awaitInputs(input.resolved.unknowns) ??
    waiting ??
    awaitWrites(input, comparison, tagDiff) ??
    awaitUse(found.observedState) ??
    SYNCED;
  return applyOrWait(actions, result, common);
}

function warnOfUnsent(
  input: PlanInput,
  { observedState }: FoundResource,
  { desiredFields, diffs }: Comparison,
): string[] {
  const isAtRest = (path: string): boolean =>
    desiredFields.some((desired) => desired.path === path) && !diffs.some((diff) => diff.path === path);
  const unsent = observedState.state === "ready" ? differingByDigest(input, observedState).filter(isAtRest) : [];
  return unsent.map((path) => `The resource differs from spec.${path}, which is sent when it next changes`);
}

/** The last write is forgotten once a read shows nothing left to write. */
function privateStateAfter(
  input: PlanInput,
  { observedState }: FoundResource,
  { diffs, serverValues }: Comparison,
): PrivateState {
  const needsRepair = input.kind.updateGroups.some((group) => isRepairedBy(group, observedState));
  const open = observedState.state === "busy" || diffs.length > 0 || needsRepair;
  return {
    writeOnlyVersions: assumedVersions(input),
    serverValues,
    written: open ? input.privateState.written : undefined,
  };
}

/** Fails on a difference in an immutable field, or in one that no update group writes. */
export function checkImmutable(input: PlanInput, diffs: ManagedFieldDiff[]): Result | undefined {
  const { kind } = input;
  const fixed = diffs.filter(
    ({ path, desired }) =>
      desired.field.immutable || !kind.updateGroups.some(({ fieldNames }) => fieldNames.includes(rootOf(path))),
  );
  if (fixed.length === 0) return undefined;
  const details = fixed.map((diff) => {
    if (isUnreadable(diff.desired.field)) return `spec.${diff.path} is not what the resource was made with`;
    const present = diff.from === undefined ? "none" : quoteValue(input, diff, diff.from);
    return `spec.${diff.path} is ${quoteValue(input, diff, diff.to)}, but the resource has ${present}`;
  });
  return terminal(
    "ImmutableField",
    `The cloud cannot change this: ${listSome(details)}`,
    "Make the spec match, or create a new resource",
  );
}

function awaitWrites(
  { kind }: PlanInput,
  { diffs, whole }: Comparison,
  tagDiff: TagDiff | undefined,
): Result | undefined {
  const paths = [...specPaths(diffs), ...(tagDiff ? ["tags"] : [])];
  if (paths.length === 0) return undefined;
  const cause = `The cloud does not show what was written to ${listSome(paths)}`;
  return { ...working("Differs", cause), remedy: whyDiscarded(kind, whole), recheck: true };
}

export function compareTags(
  { kind, managed }: PlanInput,
  claim: Pick<Claim, "state">,
  found: FoundResource,
  { desiredFields }: Comparison,
): TagDiff | undefined {
  const { tagging } = kind;
  if (tagging === undefined) return undefined;
  const desired = tagging.inUpdateGroup ? undefined : desiredFields.find(({ path }) => path === tagging.field);
  const declared = desired && tagging.toTags(desired.value ?? null);
  const observed = withoutServiceTags(tagging, declared, found.observedState.tags ?? {});
  const owner = { [tagging.ownerKey]: formatOwner(claim.state === "created" ? "created" : "adopted", managed) };
  const change = diffTags(managed.settings, declared, owner, observed);
  if (!isTagChange(change)) return undefined;
  const setsOwn = Object.keys(change.set).some((key) => key !== tagging.ownerKey && Object.hasOwn(declared ?? {}, key));
  const from = tagging.fromTags(userTags(managed.settings, tagging.ownerKey, observed));
  const differences = setsOwn || change.remove.length > 0 ? [{ path: tagging.field, from, to: desired?.value }] : [];
  return { change, differences, signature: `tags ${canonical(change)}` };
}

/** Tags go first, or with the update, so that no resource is changed before it is marked as ours. */
function writeActions(
  input: PlanInput,
  found: FoundResource,
  comparison: Comparison,
  diff: TagDiff | undefined,
): Action[] {
  const updates = updateActions(input, found, comparison);
  if (!input.kind.tagging?.inUpdateGroup || updates.length === 0)
    return [...tagActions(input, found, diff), ...updates];
  const tags = diff?.change.set;
  return updates.map((action) =>
    action.type === "update" ? { ...action, change: { ...action.change, tags } } : action,
  );
}

function tagActions(input: PlanInput, found: FoundResource, diff: TagDiff | undefined): Action[] {
  const { tagging } = input.kind;
  if (tagging === undefined || diff === undefined || isAwaited(input, diff.signature)) return [];
  const { id, tagOwner, observedState } = found;
  // A tag that names another owner must be replaced, or the resource does not become ours.
  const optional = tagOwner === undefined;
  const [first, last] = splitAtTagLimit(diff.change, observedState.tags ?? {}, tagging.ownerKey);
  const paths = specPaths(diff.differences);
  const action: Action = { type: "tag", id, optional, change: last ?? first, paths, signatures: [diff.signature] };
  return last ? [{ ...action, change: first, paths: [], signatures: [] }, action] : [action];
}

/**
 * One action for each update group that differs. A group waits while any of its values is unresolved, so that no edit
 * is half applied.
 */
export function updateActions(
  input: PlanInput,
  { id, observedState }: FoundResource,
  { diffs, whole }: Comparison,
): Action[] {
  const { kind, resolved } = input;
  const { options } = input.managed.settings;
  return kind.updateGroups.flatMap((group): Action[] => {
    const own = diffs.filter(({ path }) => group.fieldNames.includes(rootOf(path)));
    const repair = isRepairedBy(group, observedState) ? [REPAIR] : [];
    const signatures = [...own.map(({ signature }) => signature), ...repair];
    if (signatures.every((signature) => isAwaited(input, signature))) return [];
    if (resolved.unknowns.some(({ leaf }) => group.fieldNames.includes(rootOf(leaf)))) return [];
    const changed = Object.fromEntries(own.map(({ path }) => [rootOf(path), whole[rootOf(path)]]));
    const change = {
      changed,
      paths: own.map(({ path }) => path),
      whole,
      declared: resolved.spec,
      observed: observedState.spec,
      reply: observedState.reply,
      options,
      isNew: isNew(input),
    };
    return [{ type: "update", id, group: group, change, paths: specPaths(own), signatures }];
  });
}

/**
 * The managed paths after this read: those declared, and those removed but not yet seen to be reset. A removed field
 * that protects stays managed, so that its warning stays too.
 */
function pathsToManage(
  { kind, managed, resolved }: PlanInput,
  claim: Claim,
  found: FoundResource,
  unsettled: { path: string }[],
): string[] {
  const { ignoredPaths } = managed.settings;
  const open = [
    ...unsettled.map(({ path }) => path),
    ...resolved.unknowns.map(({ leaf }) => leaf),
    ...found.unread.flatMap(({ fieldNames }) => fieldNames),
  ];
  const lingering = leavesOf(kind.fields)
    .filter(
      ({ path, field }) =>
        claim.managedPaths.includes(path) &&
        (getPath(resolved.spec, path) ?? "") === "" &&
        (field.whenOmitted === "late-init" || open.some((other) => isWithin(path, other))),
    )
    .map(({ path }) => path)
    .filter((path) => !ignoredPaths.some((ignored) => isWithin(path, ignored)));
  return [...new Set([...declaredPaths(kind, resolved.spec, ignoredPaths), ...lingering])].sort();
}
