/*
 * Carries out a plan. Every cloud write of the engine is made here.
 *
 * Flow: `persistPlan` (persist.ts) stores the claim, and `apply` then makes one call to the kind for each action. A
 * call may start a long-running operation, which later reconciles follow with `pollOperation`. errors.ts turns an error
 * into a `Result`.
 *
 * Guarantees: leadership is checked before each write. The outcome of a create is recorded whether the call returns or
 * throws. No action is applied while an operation is pending. Secret values are removed from error messages.
 *
 * Assumptions: an error marked `refused` means that the cloud changed nothing. After any other, the write may have
 * landed.
 *
 * Caveats: there is no rollback. A failed action does not stop the later ones.
 */

import { CloudError, Interrupted, OperationFailed, Terminal } from "../../kind/errors.ts";
import { rootOf } from "../../kind/field.ts";
import { describeId, type Operation } from "../../kind/kind.ts";
import { filterEntries, getPath, type JsonObject, sameJson } from "../../util/json.ts";
import { type ReconcileContext, record } from "../context.ts";
import { effectivePolicy, type Write } from "../managed-object.ts";
import { readResource } from "../observe/observe.ts";
import { observedOf } from "../observe/observed-spec.ts";
import type { Action } from "../plan/actions.ts";
import { fingerprintOf } from "../resolve/resolve.ts";
import { type Result, working } from "../result.ts";
import type { Claim } from "../state/claim.ts";
import { failureOf, isSameSpec, resultOfFailure } from "../state/failed-work.ts";
import { MAX_PROMPT_CREATE } from "../timing.ts";
import { joinFailures, resultOfError } from "./errors.ts";
import { storeOutcome, updatePrivateState } from "./persist.ts";

type CreateAction = Extract<Action, { type: "create" }>;
type ChangeAction = Exclude<Action, CreateAction>;

const OPERATION_PENDING = working("CloudBusy", "The cloud is still working on an operation");

/** Applies the actions in order, until one starts a long-running operation. Returns the failures as one result. */
export async function apply(context: ReconcileContext, api: unknown, actions: Action[]): Promise<Result | undefined> {
  const failures: Result[] = [];
  for (const action of actions) {
    if (context.privateState.pending) break;
    context.ports.assertLeading();
    try {
      const pending = await (action.type === "create" ? create(context, api, action) : change(context, api, action));
      setPending(context, pending);
    } catch (error) {
      if (!continuesUntagged(context, action, error)) failures.push(resultOfError(context, error, valuesOf(action)));
    }
  }
  return joinFailures(failures);
}

function valuesOf(action: Action): JsonObject | undefined {
  if (action.type === "create") return action.creation.spec;
  return action.type === "update" ? action.change.changed : undefined;
}

/**
 * A resource that rejects its first owner tag still works, so that is only a warning. The next reconcile tries again.
 */
function continuesUntagged(context: ReconcileContext, action: Action, error: unknown): boolean {
  const isOptional = action.type === "tag" && action.optional;
  if (!isOptional || !(error instanceof CloudError) || !context.kind.tagging?.isUntaggable?.(error)) return false;
  context.untaggable = `The resource has no owner tag, so another cluster could change or delete it: ${error.message}`;
  return true;
}

/** The result to report while a long-running operation is pending, or nothing if none is. */
export function awaitOperation({ privateState, state }: ReconcileContext): Result | undefined {
  const { pollAt } = state.current;
  return privateState.pending && { ...OPERATION_PENDING, until: pollAt, notBefore: pollAt };
}

/** Polls the operation that an earlier reconcile started. Returns nothing if this reconcile may go on. */
export async function pollOperation(context: ReconcileContext, api: unknown): Promise<Result | undefined> {
  const { kind, state, ports, resolved, managed } = context;
  const { pending, written } = context.privateState;
  // The operation stays pending, and is finished once the object may write again.
  if (kind.pollWrites && onlyObserves(context)) return undefined;
  if (pending === undefined || ports.clock.now() < (state.current.pollAt ?? 0)) return awaitOperation(context);
  try {
    setPending(context, await kind.poll?.(api, pending));
    if (context.privateState.pending === undefined) record(context, { type: "operationSucceeded" });
    return awaitOperation(context);
  } catch (error) {
    if (!(error instanceof OperationFailed)) throw error;
    // After a crash, the operation in status may belong to an earlier create than the claim does.
    if (error.facts.refused && written?.claimAt === context.claims.current?.at)
      await closeIfAbsent(context, api, error);
    updatePrivateState(context, { pending: undefined, written: undefined, deleteAccepted: undefined });
    record(context, { type: "operationFailed" });
    if (written === undefined) return resultOfError(context, error);
    // The failure is not reported if the user has since changed the spec or deleted the object.
    return managed.deleting || !isSameSpec(resolved, written.spec) ? undefined : failWrite(context, written, error);
  }
}

function onlyObserves({ managed, claims: { current } }: ReconcileContext): boolean {
  return effectivePolicy(managed.settings, current) === "skip" || (current?.movedTo ?? current?.lostTo) !== undefined;
}

/**
 * Records the failure, so that the write is not repeated. It is not recorded if the write's outcome is unknown, or while
 * the error is one to retry, as an ambiguous one is during its grace period.
 */
function failWrite(context: ReconcileContext, written: Write, error: OperationFailed): Result {
  const result = resultOfError(context, error, context.resolved.spec);
  if (!error.facts.refused || result.state !== "terminal") return result;
  const failed = failureOf(context, written, result);
  updatePrivateState(context, { failed });
  return resultOfFailure(context.managed, failed);
}

/**
 * If an asynchronous create failed and left no resource, closes the claim: a later resource of that name is not ours.
 * After a repeat the first request may still land, unless both were one request to the cloud, as under a lasting token.
 */
async function closeIfAbsent(context: ReconcileContext, api: unknown, { facts }: OperationFailed): Promise<void> {
  const claim = context.claims.current;
  if (
    claim?.state !== "created" ||
    claim.stage !== "attempted" ||
    (claim.repeated && claim.firstAt === undefined) ||
    claim.id === undefined
  )
    return;
  if (facts.metExisting || (await readResource(context.kind, api, claim.id)) === undefined)
    await storeOutcome(context, { ...claim, stage: "closed" });
}

function setPending(context: ReconcileContext, pending: Operation | undefined): void {
  updatePrivateState(context, { pending });
  record(context, { type: "replied", retryAfter: pending?.retryAfter });
}

/** Only failed work and a server-chosen value need to know which spec the last write was for. */
function setLastWrite(
  context: ReconcileContext,
  pending: Operation | undefined,
  whole: boolean,
  changed?: JsonObject,
): void {
  const { mayOverride, updateGroups } = context.kind;
  if (!pending && !mayOverride && !updateGroups.some(({ repairs }) => repairs)) return;
  const fields = changed && (pending ? Object.keys(changed) : []);
  const [spec, earlier] = [fingerprintOf(context.resolved), context.privateState.written];
  const repeats = earlier?.whole && earlier.spec === spec ? earlier.repeats + 1 : 0;
  updatePrivateState(context, { written: { spec, whole, repeats, claimAt: context.claims.current?.at, fields } });
}

async function create(context: ReconcileContext, api: unknown, action: CreateAction): Promise<Operation | undefined> {
  const { kind, ports } = context;
  const reply = await kind.create(api, action.creation).catch(async (error: unknown) => {
    const refused = error instanceof Terminal || (error instanceof CloudError && error.facts.refused);
    if (refused) await storeOutcome(context, action.ifRefused);
    else await storeOutcome(context, datedAtReply(context, action.claim));
    throw error;
  });
  const { id, uid, version, pending, whole = false, status } = reply;
  const claim = datedAtReply(context, action.claim);
  context.claims = context.claims.withCurrent(claim);
  context.justCreated = true;
  record(context, { type: "created", outputs: status });
  updatePrivateState(context, { pending, serverValues: undefined, written: undefined });
  setLastWrite(context, pending, whole);
  const verb = pending ? "Creating" : "Created";
  ports.recordEvent({ type: "Normal", reason: "Created", message: `${verb} ${describeId(id)}` });
  const versions = version === undefined ? undefined : [version];
  // A pending create stays `attempted`: if it fails, the missing resource must not count as lost.
  await storeOutcome(context, { ...claim, stage: pending ? "attempted" : "done", id, uid, versions });
  return pending;
}

/** The grace period for "not found" starts at the claim's time. A slow or rate-limited create must not use it up. */
function datedAtReply({ ports }: ReconcileContext, claim: Claim): Claim {
  const now = ports.clock.now();
  return now - claim.at > MAX_PROMPT_CREATE ? { ...claim, at: now } : claim;
}

async function change(context: ReconcileContext, api: unknown, action: ChangeAction): Promise<Operation | undefined> {
  const { type, signatures } = action;
  let pending: Operation | undefined;
  try {
    pending = await send(context, api, action);
    if (type === "delete") updatePrivateState(context, { deleteAccepted: true });
  } catch (error) {
    const mayHaveLanded = !(error instanceof Interrupted) && !(error instanceof CloudError && error.facts.refused);
    if (mayHaveLanded) record(context, { type: "writeUncertain" });
    if (mayHaveLanded && type === "update") forgetVersions(context, action.paths);
    const alreadyGone = type === "delete" && error instanceof CloudError && context.kind.classify(error) === "absent";
    if (!alreadyGone) throw error;
  }
  record(context, { type: "wrote", signatures, isUpdate: type === "update", startedOperation: Boolean(pending) });
  if (type === "update") {
    setLastWrite(context, pending, true, action.change.changed);
    rememberVersions(context, action.paths);
  } else if (type === "delete") updatePrivateState(context, { written: undefined });
  recordChangeEvent(context, action, pending);
  return pending;
}

async function send(context: ReconcileContext, api: unknown, action: ChangeAction): Promise<Operation | undefined> {
  const { kind } = context;
  if (action.type === "update") {
    const { pending, version, status } = (await action.group.write(api, action.id, action.change)) ?? {};
    if (status) record(context, { type: "issued", outputs: status });
    if (version !== undefined) await claimVersion(context, version);
    return pending;
  }
  if (action.type === "delete") return kind.delete?.(api, action.id, action.last);
  if (action.type === "tag") return kind.tagging?.write(api, action.id, action.change);
  await kind.restore?.(api, action.id);
  return undefined;
}

/** Adds a version that an update has published, as of a Lambda layer, to those that the object owns. */
async function claimVersion(context: ReconcileContext, version: number): Promise<void> {
  const claim = context.claims.current;
  if (claim?.versions) await storeOutcome(context, { ...claim, versions: [...claim.versions, version] });
}

/** After a write of unknown outcome, the cloud may have either the old or the new value of a write-only field. */
function forgetVersions(context: ReconcileContext, paths: string[]): void {
  const { writeOnlyVersions } = context.privateState;
  if (writeOnlyVersions)
    updatePrivateState(context, {
      writeOnlyVersions: filterEntries(writeOnlyVersions, (path) => !paths.includes(`spec.${path}`)),
    });
}

function rememberVersions(context: ReconcileContext, paths: string[]): void {
  const { writeOnlyVersions } = context.privateState;
  if (writeOnlyVersions === undefined) return;
  const { versions } = context.resolved;
  const written = filterEntries(versions, (path) => paths.includes(`spec.${path}`));
  // A write replaces the whole top-level field: a function's zip file is gone once its code comes from S3.
  const isGone = (path: string): boolean =>
    !(path in versions) &&
    (paths.includes(`spec.${path}`) || Object.keys(written).some((other) => rootOf(other) === rootOf(path)));
  updatePrivateState(context, {
    writeOnlyVersions: { ...filterEntries(writeOnlyVersions, (path) => !isGone(path)), ...written },
  });
}

/**
 * A synced object is also updated when a reference or a Secret changes. It is drift only if the cloud's value changed.
 */
function hasDrifted(context: ReconcileContext, paths: string[]): boolean {
  const { lastSynced } = context.managed;
  if (lastSynced === undefined || context.observedState === undefined) return false;
  const spec = observedOf(context, context.observedState);
  return paths.some((path) => !sameJson(getPath({ spec: lastSynced }, path), getPath({ spec }, path)));
}

function recordChangeEvent(context: ReconcileContext, action: ChangeAction, pending: Operation | undefined): void {
  const { ports, justCreated } = context;
  const name = describeId(action.id);
  if (action.type === "delete")
    ports.recordEvent({ type: "Normal", reason: "Deleted", message: `${pending ? "Deleting" : "Deleted"} ${name}` });
  else if (action.type === "restore")
    ports.recordEvent({ type: "Normal", reason: "Restored", message: `Restored ${name}` });
  else if (action.paths.length > 0 && !justCreated) {
    const [reason, verb] = hasDrifted(context, action.paths)
      ? ["DriftRepaired", "Repaired drift in"]
      : ["Updated", "Updated"];
    ports.recordEvent({ type: "Normal", reason, message: `${verb} ${action.paths.join(", ")}` });
  }
}
