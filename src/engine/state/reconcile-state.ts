/*
 * The state of an object that lasts from one reconcile to the next.
 *
 * Flow: the claim (claim.ts) is stored in an annotation and mirrored in status, and `PrivateState` is stored in status.
 * `ReconcileState`, below, is in memory only. The engine reports each `Fact` as it happens, and `next` derives the new
 * state from it.
 *
 * Guarantees: `next` is pure, and nothing else makes a new `ReconcileState`. Losing that state costs time or a repeated
 * update, never safety: whatever guards a create or a delete is in the claim.
 *
 * Assumptions: a read that starts more than the kind's `lag` after a write shows that write.
 *
 * Caveats: times are wall times. The controller drops the state once the object is synced and no reread is due.
 */

import type { JsonObject } from "../../util/json.ts";
import type { PrivateState } from "../managed-object.ts";
import { MAX_POLL_DELAY } from "../timing.ts";
import type { Claim } from "./claim.ts";

/** The signature under which a finished long-running operation is expected. It stands for a write of any field. */
export const OPERATION = "operation";

export interface ReconcileState {
  /** What the next status write must store. */
  readonly unsaved: {
    readonly claim?: Claim;
    readonly privateState?: PrivateState;
    readonly lastUpdateAt?: number;
  };
  /** Status fields that only the reply to a write has. They enter status with the next read of the resource. */
  readonly writeOutputs?: JsonObject;
  /** The time of each write that no read has confirmed yet, by the write's signature. */
  readonly expectations: ReadonlyMap<string, number>;
  /** Until this time a read may be stale, so a conclusion drawn from one is checked again. */
  readonly staleReadsUntil?: number;
  readonly lastRead: { readonly busy: boolean; readonly provisionalReason?: string };
  /** The cloud has asked us not to poll the pending operation before this time. */
  readonly pollAt?: number;
  /** The changes that have started a long-running operation. Starting one of them again does not reset the backoff. */
  readonly startedChanges: ReadonlySet<string>;
  /** When this generation first met an error that may be either bad input or eventual consistency. */
  readonly ambiguousError?: { readonly generation: number; readonly since: number };
  /** How often a last call has failed that the object can go without, such as that which releases its owner tag. */
  readonly failedReleases: number;
}

export type Fact =
  /** A read was planned on. `provisionalReason` is the reason of the plan's result, if the plan is provisional. */
  | { type: "observed"; busy: boolean; provisionalReason?: string }
  | { type: "claimChanged"; claim: Claim }
  | { type: "privateStateChanged"; privateState: PrivateState }
  | { type: "created"; outputs?: JsonObject }
  /** The reply to an update has status fields that no read shows. */
  | { type: "issued"; outputs: JsonObject }
  | { type: "wrote"; signatures: string[]; isUpdate: boolean; startedOperation: boolean }
  /** A write failed without a clear rejection, so the cloud may have applied it. */
  | { type: "writeUncertain" }
  /** The cloud answered a write or a poll. `retryAfter` is the delay that it asks for before the next poll. */
  | { type: "replied"; retryAfter?: number }
  | { type: "operationSucceeded" }
  | { type: "operationFailed" }
  | { type: "ambiguousError"; generation: number }
  | { type: "releaseFailed" }
  /** The reconcile that was queued at `askedAt` found the resource in sync. */
  | { type: "synced"; askedAt: number }
  | { type: "statusSaved" };

export interface Timing {
  now: number;
  /** How long the kind's reads may lag its writes. */
  lag: number;
}

/** `unsavedClaim` is a claim that an earlier leadership of this process could not store. */
export function initialState(unsavedClaim?: Claim): ReconcileState {
  return {
    unsaved: { claim: unsavedClaim },
    expectations: new Map(),
    lastRead: { busy: false },
    startedChanges: new Set(),
    failedReleases: 0,
  };
}

export function next(state: ReconcileState, fact: Fact, timing: Timing): ReconcileState {
  const { now, lag } = timing;
  switch (fact.type) {
    case "observed":
      return afterRead(state, fact, timing);
    case "claimChanged":
      return { ...state, unsaved: { ...state.unsaved, claim: fact.claim } };
    case "privateStateChanged":
      return { ...state, unsaved: { ...state.unsaved, privateState: fact.privateState } };
    case "created":
      return { ...state, writeOutputs: fact.outputs, expectations: new Map() };
    case "issued":
      return { ...state, writeOutputs: fact.outputs };
    case "wrote":
      return afterWrite(state, fact, timing);
    case "writeUncertain":
      return { ...state, staleReadsUntil: now + lag };
    case "replied":
      return { ...state, pollAt: fact.retryAfter ? now + Math.min(fact.retryAfter, MAX_POLL_DELAY) : undefined };
    case "operationSucceeded":
      // The lag counts from the end of the operation, not from the call that started it.
      return { ...state, expectations: expecting(state, [OPERATION], now), staleReadsUntil: now + lag };
    case "operationFailed":
      return { ...state, expectations: new Map() };
    case "ambiguousError":
      if (state.ambiguousError?.generation === fact.generation) return state;
      return { ...state, ambiguousError: { generation: fact.generation, since: now } };
    case "releaseFailed":
      return { ...state, failedReleases: state.failedReleases + 1 };
    case "synced":
      return afterSync(state, fact, timing);
    case "statusSaved":
      return { ...state, unsaved: {} };
  }
}

type FactOf<Type extends Fact["type"]> = Extract<Fact, { type: Type }>;

/**
 * Two reads call for another after the lag: the first that gives a provisional result, since the resource may just have
 * been deleted, and the first that is no longer busy, since it may not yet show what the cloud changed.
 */
function afterRead(state: ReconcileState, fact: FactOf<"observed">, { now, lag }: Timing): ReconcileState {
  const { busy, provisionalReason } = fact;
  const isNewResult = provisionalReason !== undefined && provisionalReason !== state.lastRead.provisionalReason;
  const becameIdle = state.lastRead.busy && !busy;
  const staleReadsUntil = isNewResult || becameIdle ? now + lag : state.staleReadsUntil;
  return { ...state, lastRead: { busy, provisionalReason }, staleReadsUntil };
}

function afterWrite(state: ReconcileState, fact: FactOf<"wrote">, { now }: Timing): ReconcileState {
  const { signatures, isUpdate, startedOperation } = fact;
  return {
    ...state,
    expectations: expecting(state, signatures, now),
    unsaved: isUpdate ? { ...state.unsaved, lastUpdateAt: now } : state.unsaved,
    startedChanges: startedOperation ? new Set(state.startedChanges).add(signatures.join()) : state.startedChanges,
  };
}

/**
 * If the spec went from A to B and back, a stale read of A also looks in sync. So the resource is read again once the
 * writes of earlier reconciles are past the lag.
 */
function afterSync(state: ReconcileState, { askedAt }: FactOf<"synced">, { lag }: Timing): ReconcileState {
  const earlierWrites = [...state.expectations.values()].filter((writtenAt) => writtenAt < askedAt);
  const until = Math.max(state.staleReadsUntil ?? 0, ...earlierWrites.map((writtenAt) => writtenAt + lag));
  const staleReadsUntil = until > askedAt ? until : undefined;
  return { ...state, expectations: new Map(), ambiguousError: undefined, staleReadsUntil };
}

function expecting(state: ReconcileState, signatures: string[], now: number): ReadonlyMap<string, number> {
  return new Map([...state.expectations, ...signatures.map((signature) => [signature, now] as const)]);
}

/** Holds one object's state. Facts take effect at once, so the outcome of a create survives a later exception. */
export class StateTracker {
  private state: ReconcileState;

  constructor(unsavedClaim?: Claim) {
    this.state = initialState(unsavedClaim);
  }

  get current(): ReconcileState {
    return this.state;
  }

  record(fact: Fact, timing: Timing): void {
    this.state = next(this.state, fact, timing);
  }
}
