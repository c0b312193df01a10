import { describeId, type Id, type ObservedState } from "../../kind/kind.ts";
import { formatOwner } from "../../kind/owner-tag.ts";
import { getPath, withPath } from "../../util/json.ts";
import { describeObject, kindKey } from "../../util/object.ts";
import { listSome } from "../../util/text.ts";
import type { ManagedObject } from "../managed-object.ts";
import type { FoundResource, Observation } from "../observe/observe.ts";
import type { Dependent, Event } from "../ports.ts";
import { blocked, type Result, working } from "../result.ts";
import type { Claim } from "../state/claim.ts";
import { READ_GRACE_PERIOD } from "../timing.ts";
import { askAboutAttempt, NOT_VISIBLE } from "./absent.ts";
import {
  type Action,
  applyOrWait,
  type NormalPlan,
  type Plan,
  type ReleasePlan,
  type WaitPlan,
  wait,
} from "./actions.ts";
import { compareFields } from "./differences.ts";
import { absenceTrustedAt, isAwaited, isCreateAwaited, type PlanInput } from "./input.ts";
import { confirm } from "./owned.ts";
import { awaitConfirmation, ownershipOf } from "./ownership.ts";
import { updateActions } from "./update.ts";

export interface Dependents {
  all: Dependent[];
  /** The dependents whose own deletion must finish first. */
  awaited: Dependent[];
  parentTerminating?: boolean;
}

export const DELETING = working("Deleting", "The resource is being deleted");

function release(...events: Event[]): ReleasePlan {
  return { type: "release", events };
}

/** Plans for an object that is being deleted, has a claim, and whose policy allows deleting the resource. */
export function planDelete(input: PlanInput, claim: Claim, observation: Observation, dependents: Dependents): Plan {
  const { found, conflicts } = observation;
  if (found === undefined) return planGone(input, claim, observation);
  const named = found.source === "adoption-fields" && found.tagOwner === undefined && conflicts.length === 0;
  const ownership = named && input.kind.createRecovery === "manual" ? "ours" : ownershipOf(input, found, conflicts);
  if (ownership === "unconfirmed") return wait(awaitConfirmation(claim));
  if (ownership === "not-ours") {
    return release({
      type: "Warning",
      reason: "NotOwner",
      message: `${describeId(found.id)} is not this object's, and is left as it is`,
    });
  }
  if (found.observedState.state === "scheduled")
    return releaseFrom(input, claim.restoring || claim.repeated ? claim.at + READ_GRACE_PERIOD : 0);
  const common = { claim: confirm(input, claim, found), shown: true };
  if (presentVersions(common.claim, found)?.length === 0) return release(tellOfOtherVersions(found));
  if (input.kind.delete === undefined)
    return dependents.parentTerminating ? release() : wait(cannotDelete(input.managed), common);
  const obstacle = checkConsent(input) ?? checkDependents(input.managed, dependents, found.observedState);
  if (obstacle) return wait(obstacle, common);
  const { state, undeletable } = found.observedState;
  // A new resource may be about to leave that state, as a subscription is whose endpoint confirms it by itself.
  const settledAt = claim.at + READ_GRACE_PERIOD;
  if (undeletable && input.askedAt < settledAt)
    return wait(working("AwaitingResource", "Waiting to see whether the resource can be deleted", settledAt), common);
  const why = state === "deleting" ? undefined : (undeletable ?? describeLeftovers(input));
  if (why) return { ...common, type: "detach", why };
  const actions = deletionActions(input, common.claim, found, dependents);
  const events = actions[0]?.type === "delete" ? warnOfDependents(dependents) : [];
  return applyOrWait(actions, DELETING, { ...common, events });
}

/** For a versioned resource: the object's own versions that still exist. */
function presentVersions({ versions: own = [] }: Claim, { observedState }: FoundResource): number[] | undefined {
  return observedState.versions?.map(({ number }) => number).filter((number) => own.includes(number));
}

function tellOfOtherVersions({ id, observedState: { versions = [] } }: FoundResource): Event {
  const numbers = listSome(versions.map(({ number }) => String(number)));
  const message = `These versions of ${describeId(id)} are not known to be this object's, and are left: ${numbers}`;
  return { type: "Warning", reason: "NotOwner", message };
}

function cannotDelete({ vocabulary }: ManagedObject): Result {
  const cause = "The cloud deletes this resource only together with its parent";
  return blocked("DeletionNotSupported", cause, `Delete the parent, or set ${vocabulary.retain}`);
}

function checkConsent({ kind, managed }: PlanInput): Result | undefined {
  const { cause, remedy } = kind.withoutConsent?.(managed.settings.options) ?? {};
  if (cause === undefined) return undefined;
  return blocked(
    "ConsentNeeded",
    `Deletion is blocked: ${cause}`,
    `${remedy}. To keep it, set ${managed.vocabulary.retain}`,
  );
}

function planGone(input: PlanInput, claim: Claim, observation: Observation): Plan {
  const { kind, managed, privateState } = input;
  if (observation.listedOnly) return wait(NOT_VISIBLE);
  const readsLagUntil = privateState.deleteAccepted ? 0 : absenceTrustedAt(kind, claim);
  const repeatLandsBy = claim.repeated ? claim.at + READ_GRACE_PERIOD : 0;
  const createShowsBy = isCreateAwaited(input) ? input.now + kind.lag : 0;
  const plan = releaseFrom(input, Math.max(readsLagUntil, repeatLandsBy, createShowsBy));
  // With `manual` recovery no lookup can succeed, so the user is asked without waiting for the grace period.
  const mayAsk = plan.type === "release" || kind.createRecovery === "manual";
  const question = mayAsk && askAboutAttempt(input, observation, `If not, set ${managed.vocabulary.retain}`);
  return question ? wait({ ...question, until: plan.type === "wait" ? plan.result.until : undefined }) : plan;
}

/** Removes the finalizer, but not before `until`: an earlier read may predate a create or restore. */
function releaseFrom({ askedAt }: PlanInput, until: number): WaitPlan | ReleasePlan {
  return askedAt < until
    ? wait(working("AwaitingResource", "Making sure that a recent call left nothing behind", until))
    : release();
}

/** Returns why dependents block or delay the deletion, if they do. */
export function checkDependents(
  managed: ManagedObject,
  { all, awaited }: Dependents,
  observedState: ObservedState | undefined,
): Result | undefined {
  const ahead = observedState?.blocksDependents ? [] : awaited;
  return checkRetained(managed, all) ?? checkInUse(managed, all) ?? awaitDependents(ahead);
}

/** The resources that go with their dependents. None counts while a dependent of its kind stays, which may inherit it. */
export function terminatingIds({ all, awaited }: Dependents): Id[] {
  const staying = all.filter(({ terminating }) => !terminating).map(kindKey);
  return awaited.filter((dependent) => !staying.includes(kindKey(dependent))).flatMap(({ id }) => (id ? [id] : []));
}

/** A resource is not deleted while a retained resource needs it, as its KMS key or its Azure parent. */
function checkRetained({ retainedBy, vocabulary }: ManagedObject, dependents: Dependent[]): Result | undefined {
  const present = dependents.filter(({ blocksTargetDeletion }) => blocksTargetDeletion).map(describeObject);
  const names = present.length > 0 ? present : retainedBy;
  if (names.length === 0) return undefined;
  const remedy = `Set ${vocabulary.retain} here too. To delete it anyway, once no such object uses it, remove the annotation ${vocabulary.retainedBy}`;
  return blocked(
    "NeededByKeptResource",
    `Deletion is blocked: the retained resource of ${listSome(names)} needs this one`,
    remedy,
  );
}

function checkInUse({ vocabulary }: ManagedObject, dependents: Dependent[]): Result | undefined {
  const users = dependents.filter(({ usesTarget, terminating }) => usesTarget && !terminating).map(describeObject);
  if (users.length === 0) return undefined;
  const remedy = `Delete those objects, or have their resources use another. To keep this resource, set ${vocabulary.retain}`;
  return blocked("InUse", `Deletion is blocked: ${listSome(users.sort())} would lose data or traffic`, remedy);
}

/** Says why leftover data keeps the resource. Data that expires within the resource's recovery window does not. */
function describeLeftovers({ kind, managed, now }: PlanInput): string | undefined {
  const restorableUntil = now + (kind.recoveryWindow?.(managed.settings.options) ?? 0);
  const needy = managed.leftovers.filter(({ until = Infinity }) => until > restorableUntil).map(({ data }) => data);
  return needy.length > 0
    ? `The resource is kept, as this data cannot be read without it: ${listSome(needy)}`
    : undefined;
}

function awaitDependents(awaited: Dependent[]): Result | undefined {
  if (awaited.length === 0) return undefined;
  return working(
    "AwaitingDependants",
    `Deletion waits for the deletion of ${listSome(awaited.map(describeObject).sort())}`,
  );
}

function warnOfDependents({ all }: Dependents): Event[] {
  const staying = all.filter(({ terminating, paused }) => paused || !terminating).map(describeObject);
  return staying.length > 0
    ? [{ type: "Warning", reason: "StillReferenced", message: `Deleting, though referred to by ${listSome(staying)}` }]
    : [];
}

/** Turns off deletion protection first, if the spec explicitly does. Protection that is merely omitted stays on. */
function deletionActions(input: PlanInput, claim: Claim, found: FoundResource, dependents: Dependents): Action[] {
  if (found.observedState.state === "deleting" || isAwaited(input, "delete")) return [];
  const comparison = compareFields(input, { ...claim, managedPaths: [] }, found);
  const { spec, settings } = input.managed;
  const diffs = comparison.diffs.filter(
    ({ desired, path }) => desired.field.deletionProtection && getPath(spec, path) !== undefined,
  );
  const whole = diffs.reduce((fields, { path, to }) => withPath(fields, path, to), found.observedState.spec);
  if (diffs.length > 0) return updateActions(input, found, { ...comparison, diffs, whole });
  const last = {
    observed: found.observedState.spec,
    declared: spec,
    status: found.observedState.status,
    options: settings.options,
    versions: presentVersions(claim, found),
    terminating: terminatingIds(dependents),
  };
  return [{ type: "delete", id: found.id, last, signatures: ["delete"] }];
}

/** Sets the owner tag of a retained resource to `released`, so that another object may adopt it. */
export function planDetach(input: PlanInput, { found, conflicts }: Observation): NormalPlan {
  const { kind, managed } = input;
  if (!kind.tagging || !found || found.observedState.state === "scheduled") return wait(DELETING);
  const isReleased = found.tagOwner?.relation === "self" && found.tagOwner.state === "released";
  if (ownershipOf(input, found, conflicts) !== "ours" || isReleased) return wait(DELETING);
  const change = { set: { [kind.tagging.ownerKey]: formatOwner("released", managed) }, remove: [] };
  return applyOrWait([{ type: "tag", id: found.id, change, paths: [], signatures: [] }], DELETING);
}
