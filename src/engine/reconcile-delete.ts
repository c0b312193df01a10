import { Interrupted, Terminal, Unavailable } from "../kind/errors.ts";
import type { Id } from "../kind/kind.ts";
import { sameJson } from "../util/json.ts";
import { describeObject } from "../util/object.ts";
import { pollOperation } from "./apply/apply.ts";
import { resultOfError } from "./apply/errors.ts";
import { persistPlan, showInStatus } from "./apply/persist.ts";
import { planInputOf, type ReadContext, type ReconcileContext, record } from "./context.ts";
import { aliasesOf, checkContents, findDependents, mayLeaveToParent } from "./dependencies/dependents.ts";
import { markLeftover, protectDependencies, unprotectForSuccessor } from "./dependencies/protect.ts";
import { type Mode, runLoop } from "./loop.ts";
import {
  claimOf,
  effectivePolicy,
  hasInheritedFinalizer,
  inheritedClaim,
  inheritedId,
  isRetained,
} from "./managed-object.ts";
import { findSuccessor, type Succession } from "./moves/successor.ts";
import { type Observation, readResource } from "./observe/observe.ts";
import type { ApplyPlan, DetachPlan, ReleasePlan, WaitPlan } from "./plan/actions.ts";
import { checkDependents, DELETING, planDelete, planDetach, terminatingIds } from "./plan/deletion.ts";
import { inheritClaim } from "./plan/move.ts";
import { checkScope } from "./plan/ownership.ts";
import type { Connection, Event } from "./ports.ts";
import { connect } from "./prepare.ts";
import { resolveWithoutSecrets } from "./resolve/resolve.ts";
import type { Result } from "./result.ts";
import { type Claim, isOwning } from "./state/claim.ts";

/** Turning off deletion protection, the delete, and the read that shows the resource gone. */
const MAX_ROUNDS = 3;

/** After this many transient failures of a last call that the object can go without, it is detached. */
const MAX_FAILED_RELEASES = 3;

/**
 * Reconciles an object that is being deleted and has our finalizer. It needs no reference and no Secret, so it can
 * finish in a terminating namespace.
 */
export async function reconcileDelete(context: ReconcileContext): Promise<Result> {
  const claim = context.claims.current ?? (await inferClaim(context));
  const { managed } = context;
  if (claim?.movedTo) await unprotectIfMoved(context, claim, claim.movedTo);
  if (claim === undefined || !isOwning(claim, managed.cluster)) return removeFinalizer(context);
  const handedOver = await handOver(context, claim);
  if (handedOver) return handedOver;
  if (isRetained(managed, claim)) return detach(context, claim, { type: "Normal", message: "The resource is kept" });
  return (await mayLeaveToParent(context)) ? deleteOrDetach(context, claim) : deleteResource(context, claim);
}

async function deleteResource(context: ReconcileContext, claim: Claim): Promise<Result> {
  const connection = await connect(context, claim.region);
  return (
    checkScope(planInputOf(context, connection)) ??
    (await pollOperation(context, connection.api)) ??
    (await runLoop(context, connection, await deleteMode(context, connection, claim))) ??
    DELETING
  );
}

/** The parent may be retained, so the delete is tried. What it needs may be gone for good, so a failure holds up nothing. */
async function deleteOrDetach(context: ReconcileContext, claim: Claim): Promise<Result> {
  const result = await deleteResource(context, claim).catch((error: unknown) => resultOfError(context, error));
  if (result.state === "working" || isWorthRetrying(context, result)) return result;
  const message = `The resource could not be deleted, and stays for as long as its parent does: ${result.cause}`;
  return detach(context, claim, { type: "Warning", message });
}

/** Counts the failure of a call that the object can go without. */
function isWorthRetrying(context: ReconcileContext, failure: Result): boolean {
  record(context, { type: "releaseFailed" });
  return failure.reason === "CloudError" && context.state.current.failedReleases < MAX_FAILED_RELEASES;
}

/**
 * The claim of an object that ACK or ASO managed. If they recorded no account, the resource is taken to be where the
 * object's credentials lead.
 */
export async function inferClaim(context: ReadContext): Promise<Claim | undefined> {
  const { kind, managed, ports, claims } = context;
  if (isRetained(managed, undefined)) return claims.current;
  const recordedId = inheritedId(kind, managed) ?? (await unrecordedId(context));
  if (recordedId)
    context.claims = claims.withCurrent(
      inheritedClaim(kind, { ...managed, recordedId }, (await ports.connect()).scope),
    );
  return context.claims.current;
}

/**
 * For a kind whose id ASO does not record: the resource that the spec names, if it exists and an object may stand for
 * it. As in ASO, there is none once the owner's object has gone.
 */
async function unrecordedId({ kind, managed, ports }: ReadContext): Promise<Id | undefined> {
  if (!kind.idIsUnrecorded || !hasInheritedFinalizer(managed)) return undefined;
  const { spec, unknowns } = await resolveWithoutSecrets(kind, managed, ports.cluster);
  const awaited = unknowns.find(({ missing, permanent }) => !missing && !permanent);
  if (awaited) throw new Unavailable(awaited.cause, "WaitingForOwner");
  const { api } = await ports.connect();
  try {
    const id = kind.idFromSpec(api, spec);
    return id && (await readResource(kind, api, id)) && id;
  } catch (error) {
    if (error instanceof Terminal || managed.namespaceTerminating) return undefined;
    throw error;
  }
}

async function unprotectIfMoved(context: ReconcileContext, { token }: Claim, address: string): Promise<void> {
  const successor = await context.ports.cluster.peer(address);
  const theirs = successor && claimOf(successor.kind, successor.managed);
  if (successor && theirs?.token === token && isOwning(theirs, context.managed.cluster))
    await unprotectForSuccessor(context, successor, theirs);
}

/**
 * A retained resource survives either way, so a failed or undecided search for a successor does not delay its object.
 */
export async function successionOf(context: ReadContext, claim: Claim): Promise<Succession> {
  const { managed, privateState } = context;
  const none = { ineligible: [] };
  if (claim.lostTo || privateState.deleteAccepted) return none;
  if (!isRetained(managed, claim)) return findSuccessor(context, claim);
  const { done, successor } = await findSuccessor(context, claim).catch((): Succession => none);
  return { ...none, done, successor };
}

/** Gives the resource to the object that replaces this one. Returns nothing if there is no such object. */
async function handOver(context: ReconcileContext, claim: Claim): Promise<Result | undefined> {
  const { done, successor, undecided } = await successionOf(context, claim);
  if (done) return unprotectForSuccessor(context, done).then(() => removeFinalizer(context));
  if (successor === undefined) return undecided;
  const { store, clock } = context.ports;
  const inherited = inheritClaim(claim, context.managed, context.privateState, successor, clock.now());
  await store.updatePeer(successor, inherited);
  await unprotectForSuccessor(context, successor, inherited);
  const message = `${describeObject(successor.managed)} inherits the resource`;
  return removeFinalizer(context, { type: "Normal", reason: "Moved", message });
}

async function deleteMode(
  context: ReconcileContext,
  { api }: Connection,
  initial: Claim,
): Promise<Mode<WaitPlan | ReleasePlan | DetachPlan>> {
  const aliases = await aliasesOf(context, api, initial);
  const dependents = await findDependents(context, aliases);
  const claim = (): Claim => context.claims.current ?? initial;
  return {
    maxRounds: MAX_ROUNDS,
    plan: (input, observation) => planDelete(input, claim(), observation, dependents),
    // The plan's Events wait until the deletion is confirmed.
    persist: (plan, observation) =>
      plan.type === "release"
        ? updateDependencies(context, observation)
        : persistPlan(context, { ...plan, events: [] }, observation),
    conclude: (plan) => {
      if (plan.type === "release") return removeFinalizer(context, ...plan.events);
      return plan.type === "detach" ? detach(context, claim(), { type: "Warning", message: plan.why }) : plan.result;
    },
    beforeApply: async (plan, isLastRound) => {
      // Unlike a normal reconcile, a deletion only reads in its last round.
      if (isLastRound) return plan.result;
      // A successor is found by the resource's id, which the claim may have gained only in this round.
      const handedOver = initial.id ? undefined : await handOver(context, claim());
      return handedOver ?? confirmDeletion(context, api, plan, aliases);
    },
  };
}

/**
 * Before the object goes: another cluster's resource still needs its dependencies, and a deleted one no longer does.
 */
async function updateDependencies(context: ReconcileContext, { found }: Observation): Promise<void> {
  if (found?.tagOwner?.relation === "cluster") await protectDependencies(context, true);
  else if (context.privateState.deleteAccepted && !context.kind.leftoverOf) await context.ports.store.unmarkLeftover();
}

/**
 * Caches lag, so everything that allows the delete is read again from the API server. Dependents are read before the
 * object itself: a retained dependent annotates our object before it goes, so one of the two reads shows it.
 */
async function confirmDeletion(
  context: ReconcileContext,
  api: unknown,
  { actions, events = [] }: ApplyPlan,
  aliases: string[],
): Promise<Result | undefined> {
  const { claims, ports, askedAt } = context;
  const dependents = await findDependents(context, aliases, askedAt);
  const deletion = actions.find((action) => action.type === "delete");
  const obstacle =
    checkDependents(context.managed, dependents, context.observedState) ??
    (deletion && (await checkContents(context, api, deletion.id, dependents.all)));
  if (obstacle) return obstacle;
  const stillTerminating = terminatingIds(dependents);
  if (deletion?.last.terminating?.some((id) => !stillTerminating.some((other) => sameJson(id, other)))) return DELETING;
  if (deletion) await markLeftover(context, deletion);
  const latest = await ports.store.reread();
  if (!latest.deleting || isRetained(latest, claims.current)) throw new Interrupted("The deletion policy has changed");
  for (const event of events) ports.recordEvent(event);
  return undefined;
}

/** Removes the finalizer and leaves the resource. The owner tag is set to `released` first, if that can be done. */
async function detach(context: ReconcileContext, claim: Claim, why: Omit<Event, "reason">): Promise<Result> {
  const { tagging, withSchema } = context.kind;
  const writable = (tagging ?? withSchema) !== undefined && effectivePolicy(context.managed.settings, claim) !== "skip";
  const failure = writable
    ? await releaseTag(context, claim).catch((error: unknown) => resultOfError(context, error))
    : undefined;
  const detached: Event = { ...why, reason: "Detached" };
  if (failure === undefined) return removeFinalizer(context, detached);
  if (isWorthRetrying(context, failure)) return failure;
  const message = `${detached.message}, but its owner tag could not be released: ${failure.cause}`;
  return removeFinalizer(context, { ...detached, type: "Warning", message });
}

/** Returns the failure, if any. */
async function releaseTag(context: ReconcileContext, claim: Claim): Promise<Result | undefined> {
  const connection = await connect(context, claim.region);
  const outOfScope = checkScope({ claim: context.claims.current, scope: connection.scope });
  return outOfScope ?? runLoop(context, connection, detachMode(context));
}

function detachMode(context: ReconcileContext): Mode<WaitPlan> {
  return {
    maxRounds: 1,
    plan: planDetach,
    persist: async (_plan, { found }) => {
      if (found?.source === "claim") showInStatus(context, found);
      // Nothing is kept for a resource that the cloud is about to remove.
      await protectDependencies(context, found?.observedState.undeletable === undefined);
      // A pending operation would hold back the tag write, and nothing will poll it again.
      context.privateState = { ...context.privateState, pending: undefined };
    },
  };
}

async function removeFinalizer(context: ReconcileContext, ...events: Event[]): Promise<Result> {
  await context.ports.store.removeFinalizer();
  context.released = true;
  for (const event of events) context.ports.recordEvent(event);
  return DELETING;
}
