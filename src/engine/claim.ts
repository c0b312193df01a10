import { canonical, sameJson } from "../support/json.ts";
import { kindKey } from "../support/object.ts";
import type { Id, Kind } from "./kind.ts";
import type { Chosen, Policy } from "./policy.ts";

/** Where a resource lives. A global one has no region. */
export interface Scope {
  account: string;
  region?: string;
}

/**
 * How far the create or adoption got:
 * - `attempted`: a create may have been sent, and its outcome is unknown;
 * - `closed`: it made nothing, so whatever has its name later is a stranger's;
 * - `done`: it was accepted;
 * - `seen`: a read has shown the resource to be ours.
 */
export const STAGES = ["attempted", "closed", "done", "seen"] as const;

export type Stage = (typeof STAGES)[number];

/** What binds an object to its resource. It is stored before the first cloud write. */
export interface Claim extends Scope {
  cluster: string;
  namespace: string;
  name: string;
  state: "created" | "adopted" | "watched";
  stage: Stage;
  /** Known before the create if the spec has a unique key, otherwise after it. */
  id?: Id;
  token: string;
  /** Wall time of the last attempt. */
  at: number;
  /** The paths that we compare and write. */
  held: string[];
  /** The policy under which an existing resource was matched. */
  ifExists?: Chosen<Policy>;
  /** An earlier request for this create may still land. */
  repeated?: boolean;
  /** The user's leave to create again was used for this attempt, and does not cover another. */
  recreated?: boolean;
  /** A restore was sent, and no read has shown it complete. */
  restoring?: boolean;
  /** The cluster whose owner tag replaced ours. */
  lostTo?: string;
  /** The resources that the search before the create could not read. */
  unreadable?: { count: number; digest: string };
}

export interface Claimant {
  cluster: string;
  namespace: string;
  name: string;
}

/** A claim of this cluster that names another object came with a copied manifest. */
export function isVoid(claim: Claim, self: Claimant): boolean {
  return claim.cluster === self.cluster && (claim.namespace !== self.namespace || claim.name !== self.name);
}

/** Whether the claim makes its resource this cluster's. */
export function isOwning(claim: Claim, cluster: string): boolean {
  return claim.cluster === cluster && claim.stage !== "closed" && claim.state !== "watched";
}

/**
 * Joins the records of a claim, the annotation's first. Each can be lost or stale, so the latest attempt wins,
 * at the furthest stage that any record of it shows.
 */
export function joinClaims(records: readonly (Claim | undefined)[], self: Claimant): Claim | undefined {
  const valid = records.filter((claim): claim is Claim => claim !== undefined && !isVoid(claim, self));
  const [latest] = valid.toSorted((a, b) => b.at - a.at);
  if (latest === undefined) return undefined;
  const [furthest = latest] = valid
    .filter((claim) => claim.token === latest.token && claim.at === latest.at)
    .sort((a, b) => STAGES.indexOf(b.stage) - STAGES.indexOf(a.stage));
  return { ...latest, stage: furthest.stage, id: furthest.id };
}

/**
 * Whether the annotation must be written. That a create went well is left to status, which saves a request,
 * unless the resource holds lasting data.
 */
export function mustStore(kind: Kind, claim: Claim, stored: Claim | undefined): boolean {
  if (stored === undefined || !sameJson({ ...claim, stage: stored.stage }, stored)) return true;
  if (claim.stage === stored.stage) return false;
  return (
    claim.stage === "closed" || stored.stage === "closed" || (kind.lasting === true && stored.stage === "attempted")
  );
}

/** Equal for all claims on one resource. */
export function identityOf(kind: Kind, scope: Scope, id: Id): string {
  return kind.placeOf?.(id) ?? `${kindKey(kind)} ${scope.account} ${scope.region ?? ""} ${canonical(id)}`;
}

/** Settles two claims on one resource the same way from either side: the further, then the older, then by name. */
export function outranks(claim: Claim, other: Claim): boolean {
  const lead = STAGES.indexOf(claim.stage) - STAGES.indexOf(other.stage) || other.at - claim.at;
  return lead === 0 ? `${claim.namespace}/${claim.name}` < `${other.namespace}/${other.name}` : lead > 0;
}
