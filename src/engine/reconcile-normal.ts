import { Interrupted } from "../kind/errors.ts";
import { pollOperation } from "./apply/apply.ts";
import { resultOfError } from "./apply/errors.ts";
import { persistPlan, showInStatus, storeClaim } from "./apply/persist.ts";
import { planInputOf, type ReconcileContext, record } from "./context.ts";
import { type Mode, runLoop } from "./loop.ts";
import { carryOutMove } from "./moves/moved-from.ts";
import { type Observation, observe } from "./observe/observe.ts";
import type { NormalPlan, WaitPlan } from "./plan/actions.ts";
import { planNormal } from "./plan/plan.ts";
import { awaitInputs } from "./plan/waiting.ts";
import type { Connection } from "./ports.ts";
import { checkManagedObject, connect, enterScope } from "./prepare.ts";
import { resolve } from "./resolve/resolve.ts";
import { type Result, working } from "./result.ts";
import type { Claim } from "./state/claim.ts";
import { spentBy } from "./state/one-time-permissions.ts";
import { OPERATION } from "./state/reconcile-state.ts";

/** A create or restore, the updates that follow it, and the read that verifies them. */
const MAX_ROUNDS = 3;

const UPDATING = working("Updating", "The resource is being updated");

/** Reconciles an object that is not being deleted. */
export async function reconcileNormal(context: ReconcileContext): Promise<Result> {
  // `kubectl replace` removes our finalizer and claim annotation. Restore them first, as later steps can return early.
  const recorded = recordedClaimOf(context);
  if (recorded) await storeClaim(context, { claim: recorded });
  const refusal = checkManagedObject(context);
  if (refusal) return refusal;
  context.resolved = await resolve(context.kind, context.managed, context.ports.cluster);
  // The resource's name may depend on an unresolved value, so without a claim we do not know where to look.
  const unresolved = awaitInputs(context.resolved.unknowns.filter(({ delaysCreate }) => delaysCreate));
  if (unresolved && !context.claims.current && !context.managed.movedFrom) return unresolved;
  const connection = await connect(context);
  return (
    (await enterScope(context, connection)) ??
    (await carryOutMove(context, connection)) ??
    (context.claims.current ? await pollOperation(context, connection.api) : unresolved) ??
    (await runLoop(context, connection, normalMode(context, connection))) ??
    UPDATING
  );
}

/** This cluster's claim, without the one-time permissions that the user has since withdrawn. */
function recordedClaimOf({ managed, claims }: ReconcileContext): Claim | undefined {
  const claim = claims.current;
  if (claim?.cluster !== managed.cluster || !claims.isRecorded(managed)) return undefined;
  return { ...claim, ...spentBy({ managed, claim }) };
}

function normalMode(context: ReconcileContext, connection: Connection): Mode<WaitPlan> {
  return {
    maxRounds: MAX_ROUNDS,
    plan: planNormal,
    persist: (plan, observation) => persist(context, plan, observation),
    conclude: (plan) => conclude(context, plan),
    afterFailure: async ({ actions }) => {
      if (actions.length > 1) await refreshStatus(context, connection);
    },
  };
}

async function persist(context: ReconcileContext, plan: NormalPlan, observation: Observation): Promise<void> {
  await persistPlan(context, plan, observation);
  const provisionalReason = plan.provisional ? plan.result.reason : undefined;
  record(context, { type: "observed", busy: context.observedState?.state === "busy", provisionalReason });
  if (plan.spec === undefined) return;
  // The plan has patched the spec, so later rounds must start from the object as it is now stored.
  context.managed = context.ports.store.managed();
  context.resolved = await resolve(context.kind, context.managed, context.ports.cluster);
}

/**
 * One action failed, but others may have succeeded, so status gets a new read. If that fails too, the first error
 * stands.
 */
async function refreshStatus(context: ReconcileContext, connection: Connection): Promise<void> {
  try {
    const { found } = await observe(planInputOf(context, connection), connection.api, context.ports.cluster);
    if (found?.source === "claim") showInStatus(context, found);
  } catch (error) {
    if (error instanceof Interrupted) throw error;
  }
}

/** A result that may rest on a stale read is requeued for the time when reads can be trusted. */
function conclude(context: ReconcileContext, { result, readError }: WaitPlan): Result {
  if (readError && result.state !== "terminal") return resultOfError(context, readError);
  const { state, askedAt } = context;
  if (result.state === "synced") {
    record(context, { type: "synced", askedAt });
    return { ...result, until: state.current.staleReadsUntil };
  }
  const { expectations, staleReadsUntil = 0 } = state.current;
  const awaitsRead = result.state === "terminal" || (result.state === "working" && expectations.has(OPERATION));
  return awaitsRead && askedAt < staleReadsUntil ? { ...result, until: staleReadsUntil } : result;
}
