/*
 * What a reconcile would do, for `moorline plan`.
 *
 * Flow: the same preparation as a reconcile, then one call of `planOnce` with the operator's own planner. The plan is
 * then described as an action and a list of field changes.
 *
 * Guarantees: nothing is written, since the ports cannot write. No secret appears in a `Preview`.
 *
 * Assumptions: references that are merely not ready will resolve, so their values show as known after apply. A paused
 * object is previewed as if it were resumed.
 *
 * Caveats: only the first round is planned, so the updates that would follow a create or a restore are not listed. The
 * operator's in-memory state is not available.
 */

import { leavesOf } from "../../kind/field.ts";
import { ANY_CLUSTER } from "../../kind/owner-tag.ts";
import { isVersioned } from "../../kind/secrets.ts";
import { listSome } from "../../util/text.ts";
import { resultOfError } from "../apply/errors.ts";
import { planInputOf, type ReadContext, type ReadRequest } from "../context.ts";
import { planOnce } from "../loop.ts";
import { findMove } from "../moves/moved-from.ts";
import type { Observation } from "../observe/observe.ts";
import { observedOf } from "../observe/observed-spec.ts";
import { isOwnTag } from "../observe/tag-owner.ts";
import { actionsOf, type NormalPlan } from "../plan/actions.ts";
import { specPaths } from "../plan/differences.ts";
import { planNormal } from "../plan/plan.ts";
import { awaitInputs } from "../plan/waiting.ts";
import { checkManagedObject, connect, createContext, enterScope } from "../prepare.ts";
import { resolve } from "../resolve/resolve.ts";
import type { Result } from "../result.ts";
import { identityOf, isOwning } from "../state/claim.ts";
import { StateTracker } from "../state/reconcile-state.ts";
import { withWriteOnlyRecord } from "../state/write-only-versions.ts";
import { previewDeletion } from "./deletion.ts";
import { fieldsOfCreate, fieldsOfUpdate } from "./fields.ts";
import { blockedBy, nothing, type Preview, warningOf } from "./result.ts";

/** Resolves, observes and plans as a reconcile would, and stops there. An error gives the action `blocked`. */
export async function preview(request: Omit<ReadRequest, "state">): Promise<Preview> {
  const paused = request.managed.suspended?.state === "paused" || undefined;
  const managed = paused ? { ...request.managed, suspended: undefined } : request.managed;
  const context = createContext({ ...request, managed, state: new StateTracker() });
  const result = await previewObject(context).catch((error: unknown) => blockedBy(resultOfError(context, error)));
  const { warnings, unknowns } = context.resolved;
  const lacking = unknowns.flatMap(({ missing, permanent, cause }) => (missing && !permanent ? [cause] : []));
  return {
    ...result,
    paused,
    notes: [...new Set([...context.managed.warnings, ...warnings, ...lacking, ...result.notes])],
  };
}

async function previewObject(context: ReadContext): Promise<Preview> {
  const { suspended, deleting } = context.managed;
  if (suspended) return blockedBy(suspended);
  if (deleting) return previewDeletion(context);
  const refusal = checkManagedObject(context) ?? (await resolveAhead(context));
  if (refusal) return blockedBy(refusal);
  const connection = await connect(context);
  const outOfScope = await enterScope(context, connection);
  if (outOfScope) return blockedBy(outOfScope);
  const move = await findMove(context, connection);
  if (move.obstacle) return blockedBy(move.obstacle);
  if (move.claim) {
    context.claims = context.claims.withCurrent(move.claim);
    context.privateState = withWriteOnlyRecord({}, move.claim, context.managed);
  }
  const { plan, observation } = await planOnce(context, connection, (_input, observation) => {
    assumeClusterOfTag(context, observation);
    return planNormal(planInputOf(context, connection), observation);
  });
  return plan.readError ? blockedBy(resultOfError(context, plan.readError)) : describe(context, observation, plan);
}

/** Without a cluster name, an owner tag that names this object is taken to be from this cluster. */
function assumeClusterOfTag(context: ReadContext, { found }: Observation): void {
  const tagOwner = found?.tagOwner;
  if (context.managed.cluster === ANY_CLUSTER && isOwnTag(tagOwner))
    context.managed = { ...context.managed, cluster: tagOwner.cluster };
}

/**
 * Resolves the spec. Only a reference that can never resolve blocks the preview: the others will be ready by the time
 * of the reconcile.
 */
async function resolveAhead(context: ReadContext): Promise<Result | undefined> {
  const resolved = await resolve(context.kind, context.managed, context.ports.cluster);
  context.resolved = {
    ...resolved,
    unknowns: resolved.unknowns.map((unknown) => ({ ...unknown, delaysCreate: false })),
  };
  return awaitInputs(resolved.unknowns.filter(({ permanent }) => permanent));
}

function describe(context: ReadContext, observation: Observation, plan: NormalPlan): Preview {
  const { kind, resolved } = context;
  const { result, claim } = plan;
  const actions = actionsOf(plan);
  const observedState = plan.shown ? observation.found?.observedState : undefined;
  const owned = claim?.id && isOwning(claim, claim.cluster) ? claim.id : undefined;
  const common = {
    resource: observedState && { status: observedState.status, observed: observedOf(context, observedState) },
    ownership: claim && owned && { claim, identity: identityOf(kind, claim, owned) },
  };
  const notes = [...(plan.warnings ?? []), ...(plan.events ?? []).flatMap(warningOf)];
  if (actions.some(({ type }) => type === "create"))
    return {
      ...common,
      action: "create",
      fields: fieldsOfCreate(context),
      notes: [...notes, ...caveatsOf(context, observation)],
    };
  if (plan.type === "wait" && (result.state === "terminal" || result.state === "error")) {
    // A resource whose name depends on an unknown value cannot be looked up yet.
    const early = !observation.looked && resolved.unknowns.length > 0;
    return early ? nothing(awaitInputs(resolved.unknowns)?.cause ?? "") : blockedBy(result);
  }
  if (plan.type === "wait" && result.state === "working") notes.push(result.cause);
  if (actions.some(({ type }) => type === "restore"))
    notes.push("Its scheduled deletion is cancelled. Its fields cannot be read until then, and may also change");
  const fields = plan.differences ? fieldsOfUpdate(context, plan.differences, common.resource?.observed) : [];
  if (owned && isAdoption(context, observation))
    return { ...common, action: "adopt", fields, notes: [...notes, ...adoptionNotes(context, observation, plan)] };
  if (fields.length === 0 && actions.some(({ type }) => type === "tag")) notes.push("Only system tags change");
  return { ...common, action: fields.length + actions.length > 0 ? "update" : "none", fields, notes };
}

function caveatsOf({ kind }: ReadContext, { looked }: Observation): string[] {
  const unsure = !looked && kind.createRecovery === "key";
  return unsure ? ["Its name depends on a value that is known after apply, so it has not been looked for"] : [];
}

function adoptionNotes(
  { kind }: ReadContext,
  { found }: Observation,
  { claim, differences = [] }: NormalPlan,
): string[] {
  const former = (claim?.moving || found?.tagOwner?.relation === "former") && claim?.formerly?.at(-1);
  if (former) return [`It takes the resource of ${kind.kind} ${former}`];
  const unreadable = leavesOf(kind.fields).filter(({ field }) => isVersioned(field));
  const sent = differences.filter(({ path }) => unreadable.some((leaf) => leaf.path === path));
  return sent.length > 0
    ? [`What cannot be read back is sent once, over whatever the resource has: ${listSome(specPaths(sent))}`]
    : [];
}

function isAdoption(context: ReadContext, { found }: Observation): boolean {
  if (found && (context.claims.current?.moving || found.tagOwner?.relation === "former")) return true;
  if (found?.tagOwner?.relation === "self") return found.tagOwner.state === "released";
  const { claims, managed } = context;
  const claim = claims.current;
  const isOurs = claim && claims.isRecorded(managed) && isOwning(claim, managed.cluster) && found?.source === "claim";
  return found !== undefined && !isOurs;
}
