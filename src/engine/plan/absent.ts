import { leavesOf, rootOf } from "../../kind/field.ts";
import { type Creation, describeId } from "../../kind/kind.ts";
import { formatOwner } from "../../kind/owner-tag.ts";
import { canonical, filterEntries, getPath, type JsonObject, sameJson, withPath } from "../../util/json.ts";
import { digest, listSome } from "../../util/text.ts";
import { claimantOf, hasInheritedFinalizer } from "../managed-object.ts";
import type { Observation } from "../observe/observe.ts";
import type { Event } from "../ports.ts";
import { declaredPaths } from "../resolve/desired.ts";
import { desiredTags } from "../resolve/tags.ts";
import { missingFields } from "../resolve/validate.ts";
import { blocked, type Result, retryable, terminal, working } from "../result.ts";
import type { Claim } from "../state/claim.ts";
import { askToRecreate, mayRecreate, spentBy } from "../state/one-time-permissions.ts";
import { recordAtCreate } from "../state/write-only-versions.ts";
import { type NormalPlan, wait } from "./actions.ts";
import { absenceTrustedAt, isCreateAwaited, type PlanInput } from "./input.ts";
import { findIdenticalOwner, findOtherOwner, nextClaimTime } from "./ownership.ts";
import { awaitInputs, whyDiscarded } from "./waiting.ts";

export const NOT_VISIBLE = working("AwaitingResource", "The resource is not visible yet");

/** No resource was found: plans a create, or says what prevents one. */
export function planAbsent(input: PlanInput, observation: Observation): NormalPlan {
  const asking = claimWhenAsking(input, observation);
  if (asking) return { ...planAbsent({ ...input, claim: asking }, observation), claim: asking };
  const obstacle =
    (observation.listedOnly ? NOT_VISIBLE : undefined) ??
    checkEarlierAttempt(input, observation) ??
    checkAdoption(input, observation) ??
    checkLoss(input) ??
    awaitInputs(input.resolved.unknowns.filter((unknown) => unknown.delaysCreate)) ??
    checkRequired(input) ??
    checkOtherOwner(input, observation) ??
    awaitSuccessor(input);
  return obstacle ? wait(obstacle) : planCreate(input, observation);
}

/**
 * Returns the claim to store when the user is first asked what a create made. A `recreate` that is already in place
 * cannot be the answer, so it counts as spent.
 */
function claimWhenAsking(input: PlanInput, observation: Observation): Claim | undefined {
  const { claim, managed } = input;
  if (claim === undefined || claim.asked || askAboutAttempt(input, observation, "") === undefined) return undefined;
  return { ...claim, asked: true, recreated: managed.settings.recreate };
}

function checkOtherOwner(input: PlanInput, observation: Observation): Result | undefined {
  const otherOwner = findOtherOwner(input, observation);
  const identicalOwner = otherOwner && findIdenticalOwner(input, observation);
  return identicalOwner ? working("AwaitingResource", `${identicalOwner} has yet to create it`) : otherOwner;
}

/**
 * If another object names this one in `moved-from`, this one must not create a second resource beside that object's.
 */
function awaitSuccessor({ awaitedSuccessor, managed }: PlanInput): Result | undefined {
  const cause = `${awaitedSuccessor} names this object in ${managed.vocabulary.movedFrom}, and has no resource yet`;
  return awaitedSuccessor === undefined ? undefined : working("AwaitingSuccessor", cause);
}

/** A create that may have succeeded is repeated only where that cannot make a second resource. */
function checkEarlierAttempt(input: PlanInput, observation: Observation): Result | undefined {
  const { kind, claim, askedAt } = input;
  if (claim === undefined) return undefined;
  if (isCreateAwaited(input)) return NOT_VISIBLE;
  const until = absenceTrustedAt(kind, claim);
  if (claim.stage === "attempted" && isRepeatable(input, claim, observation)) return undefined;
  if (askedAt < until && !(claim.stage === "attempted" && kind.createRecovery === "manual")) {
    const unknown = "A create had no clear outcome; looking for what it made";
    if (claim.stage === "attempted") return working("AwaitingResource", unknown, until);
    return { ...NOT_VISIBLE, remedy: whyNeverSeen(input), until };
  }
  return mayRecreate(input) ? undefined : askAboutAttempt(input, observation, `If not, set ${askToRecreate(input)}`);
}

/** Why the cloud may have discarded a create that it accepted, if no read has shown the resource. */
function whyNeverSeen({ kind, claim, resolved }: PlanInput): string | undefined {
  return claim?.state === "created" && claim.stage === "done" ? whyDiscarded(kind, resolved.spec) : undefined;
}

function isRepeatable({ kind }: PlanInput, claim: Claim, { expectedId }: Observation): boolean {
  return kind.createRecovery === "token" || (kind.createRecovery === "key" && sameJson(claim.id, expectedId));
}

/** Blocks until the user says what a create of unknown outcome made, if no lookup can tell. */
export function askAboutAttempt(
  { kind, claim, managed }: PlanInput,
  { unreadable }: Observation,
  otherwise: string,
): Result | undefined {
  if (claim?.stage !== "attempted") return undefined;
  const metNewUnreadable = unreadable.length > 0 && !sameJson(summarize(unreadable), claim.unreadable);
  if (kind.createRecovery !== "manual" && !(kind.createRecovery === "tag" && metNewUnreadable)) return undefined;
  const why =
    kind.createRecovery === "manual" ? "this kind has no way to look for it" : `${listSome(unreadable)} cannot be read`;
  const remedy = `If the resource exists, name it in ${managed.vocabulary.adoptionFields} (${kind.adoptionKeys.join(", ")}). ${otherwise}`;
  return blocked("CreateUnknown", `A create had no clear outcome, and ${why}`, remedy);
}

function summarize(unreadable: string[]): Claim["unreadable"] {
  return unreadable.length === 0
    ? undefined
    : { count: unreadable.length, digest: digest(canonical(unreadable.toSorted())) };
}

function checkAdoption(input: PlanInput, { looked }: Observation): Result | undefined {
  const { kind, managed, claim } = input;
  const { settings, vocabulary } = managed;
  const nameIt = `Name the resource in ${vocabulary.adoptionFields}, with the keys ${kind.adoptionKeys.join(", ")}`;
  if (settings.adoption === "wait" || settings.adoption === "fill") {
    if (!looked) return terminal("NothingToAdopt", "There is no way to look for the resource to adopt", nameIt);
    return retryable(
      "ResourceNotFound",
      "The resource to adopt was not found",
      `Check its name, or set ${vocabulary.adopt} to create it`,
    );
  }
  if (claim || kind.createRecovery === "key" || !hasInheritedFinalizer(managed) || mayRecreate(input)) return undefined;
  const cause = "The object has a finalizer but no record of its resource, so one may exist";
  return terminal("ResourceUnknown", cause, `${nameIt}. To create a new one, set ${askToRecreate(input)}`);
}

function lostResource({ claim }: PlanInput): string | undefined {
  return claim?.id && (claim.stage === "done" || claim.stage === "seen") ? describeId(claim.id) : undefined;
}

function checkLoss(input: PlanInput): Result | undefined {
  const { kind, claim } = input;
  const lost = lostResource(input);
  if (lost === undefined || !(kind.lasting || claim?.lostTo) || mayRecreate(input)) return undefined;
  const cause = `${lost}${claim?.lostTo ? `, which cluster ${claim.lostTo} took over,` : ""} no longer exists`;
  return blocked("ResourceLost", cause, `Restore it, or set ${askToRecreate(input)} to create an empty one`);
}

function checkRequired({ kind, resolved }: PlanInput): Result | undefined {
  const expected = resolved.unknowns.map(({ leaf }) => rootOf(leaf));
  const missing = missingFields(
    filterEntries(kind.fields, (name) => !expected.includes(name)),
    resolved.spec,
  );
  return missing.length > 0
    ? terminal("InvalidSpec", `The spec lacks ${missing.join(", ")}`, "Add it to the manifest")
    : undefined;
}

export function planCreate(input: PlanInput, observation: Observation): NormalPlan {
  const { kind, managed, resolved, scope } = input;
  const earlier = attemptInFlight(input, observation);
  const claim: Claim = {
    ...claimantOf(managed),
    ...scope,
    state: "created",
    stage: "attempted",
    id: observation.expectedId,
    token: earlier?.token ?? input.token,
    at: nextClaimTime(input),
    managedPaths: declaredPaths(kind, resolved.spec, managed.settings.ignoredPaths),
    repeated: earlier && true,
    firstAt: kind.tokenLifetime === undefined ? undefined : (earlier?.firstAt ?? earlier?.at),
    carriedTag: earlier
      ? earlier.carriedTag
      : (kind.tagging?.recordedInClaim && !kind.tagging.afterCreate) || undefined,
    ...spentBy(input),
    ...(needsRecreate(input, earlier) && { recreated: managed.settings.recreate }),
    unreadable: summarize(observation.unreadable),
    formerly: earlier?.formerly,
    writeOnlyRecord: recordAtCreate(input, earlier !== undefined),
  };
  // A rejection says nothing about an earlier unanswered request, so that attempt stays open, with its time and uid.
  const ifRefused: Claim = earlier ? { ...claim, at: earlier.at, uid: earlier.uid } : { ...claim, stage: "closed" };
  const action = { type: "create", creation: creationOf(input, claim), claim, ifRefused } as const;
  return {
    type: "apply",
    claim,
    actions: [action],
    result: working("Creating", "The resource is being created"),
    events: [...lossEvents(input), ...moveEvents(input)],
  };
}

/** Whether this create uses up the `recreate` annotation. An object's first create does not. */
function needsRecreate({ kind, claim, managed }: PlanInput, earlier: Claim | undefined): boolean {
  if (claim === undefined) return kind.createRecovery !== "key" && hasInheritedFinalizer(managed);
  return (
    claim.stage !== "closed" && earlier === undefined && (claim.stage !== "attempted" || kind.createRecovery !== "key")
  );
}

/**
 * The earlier attempt that this create repeats. If the name is still free after the grace period, that attempt made
 * nothing.
 */
function attemptInFlight(input: PlanInput, observation: Observation): Claim | undefined {
  const { kind, claim, managed, askedAt } = input;
  if (claim?.stage !== "attempted" || claim.cluster !== managed.cluster) return undefined;
  const disproved = kind.createRecovery === "key" && askedAt >= absenceTrustedAt(kind, claim);
  return !disproved && isRepeatable(input, claim, observation) ? claim : undefined;
}

function lossEvents(input: PlanInput): Event[] {
  const lost = lostResource(input);
  const why = whyNeverSeen(input);
  const message = why
    ? `${lost} never appeared; creating it again. ${why}`
    : `${lost} was deleted outside this cluster; creating it again`;
  return lost ? [{ type: "Warning", reason: "Recreating", message }] : [];
}

/**
 * `moved-from` found nothing. That may be a typo, but is only a warning: the manifest must also work in a fresh
 * cluster.
 */
function moveEvents({ managed, claim }: PlanInput): Event[] {
  const message = `No resource of ${managed.movedFrom}, which ${managed.vocabulary.movedFrom} names, was found; creating a new one`;
  return managed.movedFrom && !claim ? [{ type: "Warning", reason: "NothingToMove", message }] : [];
}

function creationOf({ kind, managed, resolved }: PlanInput, { token }: Claim): Creation {
  const unwanted = leavesOf(kind.fields)
    .filter(
      ({ path, field }) =>
        (getPath(resolved.spec, path) === "" && !field.emptyIsValue) ||
        resolved.unknowns.some(({ leaf }) => leaf === path),
    )
    .map(({ path }) => path);
  const spec = unwanted.reduce((fields: JsonObject, path) => withPath(fields, path, undefined), resolved.spec);
  const { tagging } = kind;
  if (tagging === undefined) return { spec, tags: {}, token };
  const declared = getPath(spec, tagging.field);
  const owner = { [tagging.ownerKey]: formatOwner("created", managed) };
  return {
    spec: withPath(spec, tagging.field, undefined),
    tags: desiredTags(managed.settings, declared ? tagging.toTags(declared) : undefined, owner),
    token,
  };
}
