import type { Kind } from "../../kind/kind.ts";
import { type Claimant, isOfAnotherKind } from "../../kind/owner-tag.ts";
import { sameJson } from "../../util/json.ts";
import { inheritedId, type ManagedObject } from "../managed-object.ts";
import type { FoundResource, Observation } from "../observe/observe.ts";
import { blocked, type Result, terminal, working } from "../result.ts";
import { addressOf, type Claim, isOwning, outranks, supersedes, timeAfter } from "../state/claim.ts";
import { askToTakeOver, clusterToTakeFrom } from "../state/one-time-permissions.ts";
import { READ_GRACE_PERIOD } from "../timing.ts";
import type { PlanInput } from "./input.ts";

/** `unconfirmed`: our create may have made the resource, and its owner tag may not be visible yet. */
export type Ownership = "ours" | "unconfirmed" | "not-ours";

/** Whether the object's claim makes the found resource its own. */
export function ownershipOf(input: PlanInput, found: FoundResource, conflicts: Claim[]): Ownership {
  const { claim, managed } = input;
  if (claim === undefined || !isOwning(claim, managed.cluster) || found.source !== "claim") return "not-ours";
  const { tagOwner } = found;
  if (conflicts.some((conflict) => supersedes(conflict, claim))) return "not-ours";
  if (tagOwner?.relation === "self") return "ours";
  if (conflicts.some((conflict) => outranks(conflict, claim))) return "not-ours";
  if (tagOwner?.relation === "former") return "ours";
  if (tagOwner === undefined) return ownershipWithoutTag(input, claim);
  if (mayShowPredecessor(input, claim, found)) return "unconfirmed";
  // During an adoption the previous tag is still there. Once ours has been seen, any other tag means that we lost the
  // resource.
  const adopting = claim.state === "adopted" && claim.stage === "done";
  const yields = tagOwner.relation === "released" || (tagOwner.relation === "cluster" && mayTakeOver(input, tagOwner));
  return adopting && yields ? "ours" : "not-ours";
}

/**
 * Whether a read with somebody else's owner tag may be stale, and show the deleted resource whose name our create has
 * just reused. Once our own tag has been seen, another cluster's tag is believed, since that is what a take-over shows.
 */
function mayShowPredecessor({ kind, askedAt }: PlanInput, claim: Claim, found: FoundResource): boolean {
  const isSameByUid = claim.uid !== undefined && claim.uid === found.observedState.uid;
  const isTakeOver = claim.stage === "seen" && found.tagOwner?.relation === "cluster";
  const isNew = claim.state === "created" && askedAt < claim.at + READ_GRACE_PERIOD;
  return isNew && kind.createRecovery === "key" && kind.tagging !== undefined && !isSameByUid && !isTakeOver;
}

/** A missing tag proves nothing, unless our create carried one and may not have made this resource. */
function ownershipWithoutTag({ kind, managed, privateState, askedAt }: PlanInput, claim: Claim): Ownership {
  const { tagging } = kind;
  const carriedTag = tagging?.recordedInClaim ? claim.carriedTag : tagging !== undefined && !tagging.afterCreate;
  if (!carriedTag || !mayNotBeOurs(kind, claim) || wasHandedBack(kind, managed, claim)) return "ours";
  // The cloud answered this create with pending work, so its outcome is not unknown.
  if (!kind.createIsUpsert && privateState.written?.claimAt === claim.at) return "ours";
  return askedAt < claim.at + READ_GRACE_PERIOD ? "unconfirmed" : "not-ours";
}

/**
 * Whether ACK or ASO has managed the resource since our create. It dropped our status and owner tag, but recorded the
 * same id.
 */
function wasHandedBack(kind: Kind, managed: ManagedObject, claim: Claim): boolean {
  const id = managed.mirroredClaim === undefined ? inheritedId(kind, managed) : undefined;
  return id !== undefined && sameJson(id, claim.id);
}

export function awaitConfirmation(claim: Claim | undefined): Result {
  const cause = "A resource of this name exists; waiting for its owner tag to show that our create made it";
  return working("ConfirmingOwnership", cause, claim && claim.at + READ_GRACE_PERIOD);
}

export function mayTakeOver(input: Pick<PlanInput, "managed" | "claim">, other: Claimant): boolean {
  return clusterToTakeFrom(input) === other.cluster;
}

/** Returns the error if another object or cluster owns the resource. Consent to adopt does not override that. */
export function findOtherOwner(input: PlanInput, { found, conflicts }: Observation): Result | undefined {
  const { managed, claim } = input;
  const tagOwner = found?.tagOwner;
  if (tagOwner?.relation === "cluster" && !mayTakeOver(input, tagOwner)) return ownedByCluster(input, tagOwner);
  const own = claim && isOwning(claim, managed.cluster) && (!found || found.source === "claim") ? claim : undefined;
  const other =
    tagOwner?.relation === "object"
      ? { ...tagOwner, kind: managed.kind }
      : conflicts.find((conflict) => !own || outranks(conflict, own));
  if (other === undefined) return undefined;
  if (isOfAnotherKind(other.name))
    return blocked(
      "OwnedByAnotherObject",
      `The resource is owned by ${other.namespace}/${other.name}, an object of another kind`,
      `Delete that object with ${managed.vocabulary.retain}. If it has gone, remove the resource's owner tag`,
    );
  const cause = `The resource is owned by ${other.kind} ${other.namespace}/${other.name}`;
  return blocked(
    "OwnedByAnotherObject",
    cause,
    `If this object replaces that one, set ${managed.vocabulary.movedFrom}: ${addressOf(other)}. Otherwise name another resource`,
  );
}

/**
 * Names the owner if this object may observe its resource instead of failing: it has an identical spec, or is in
 * another cluster.
 */
export function findIdenticalOwner({ managed }: PlanInput, { found, conflicts }: Observation): string | undefined {
  if (!managed.settings.shares) return undefined;
  if (found?.tagOwner?.relation === "cluster") return `cluster ${found.tagOwner.cluster}`;
  const identicalOwner = conflicts.find(({ kind, spec }) => kind === managed.kind && sameJson(spec, managed.spec));
  return identicalOwner && `${identicalOwner.kind} ${addressOf(identicalOwner)}`;
}

function ownedByCluster(input: Pick<PlanInput, "managed" | "claim">, owner: Claimant): Result {
  const cause = `The resource is owned by cluster ${owner.cluster}${owner.name ? `, as ${addressOf(owner)}` : ""}`;
  const remedy = `To move it to this cluster, set ${askToTakeOver(input, owner.cluster)}`;
  return blocked("OwnedByAnotherCluster", cause, remedy);
}

/** Another cluster's claim blocks the object, unless `take-over-from` names that cluster. */
export function checkForeignClaim(input: Pick<PlanInput, "managed" | "claim">): Result | undefined {
  const { managed, claim } = input;
  if (claim === undefined || claim.cluster === managed.cluster || mayTakeOver(input, claim)) return undefined;
  return { ...ownedByCluster(input, claim), recheck: false };
}

/** A bound resource never moves to another account or region. */
export function checkScope({ claim, scope }: Pick<PlanInput, "claim" | "scope">): Result | undefined {
  if (claim === undefined || claim.stage === "closed") return undefined;
  const remedy = "Undo the change that chose it; a resource cannot move";
  if (claim.account !== scope.account) {
    const cause = `The resource is in account ${claim.account}, but this object now has credentials for ${scope.account}`;
    return terminal("AccountChanged", cause, remedy);
  }
  if (scope.region === undefined || claim.region === scope.region) return undefined;
  return terminal(
    "RegionChanged",
    `The resource is in region ${claim.region}, but this object now has ${scope.region}`,
    remedy,
  );
}

/** The claim to store when our create turns out not to have made the resource that is there. */
export function closeAttempt({ kind, claim, managed }: PlanInput, found: FoundResource): Claim | undefined {
  const own = claim?.cluster === managed.cluster && found.source === "claim";
  return own && mayNotBeOurs(kind, claim) ? { ...claim, stage: "closed", at: claim.at + 1 } : undefined;
}

/** Whether the resource that the claim names may exist without our create having made it. */
function mayNotBeOurs(kind: Kind, { state, stage }: Claim): boolean {
  return state === "created" && (stage === "attempted" || (stage === "done" && kind.createIsUpsert === true));
}

/**
 * Records in the claim that another cluster took the resource, since the owner tag disappears if the resource is
 * deleted.
 */
export function recordLoss({ claim, managed }: PlanInput, { source, tagOwner }: FoundResource): Claim | undefined {
  const lost = claim && isOwning(claim, managed.cluster) && source === "claim" && tagOwner?.relation === "cluster";
  return lost ? { ...claim, lostTo: tagOwner.cluster } : undefined;
}

export function nextClaimTime({ claim, now }: PlanInput): number {
  return timeAfter(now, claim);
}
