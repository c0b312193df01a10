import type { Id, Kind } from "../../kind/kind.ts";
import type { Claimant } from "../../kind/owner-tag.ts";
import { canonical, type StringMap, sameJson } from "../../util/json.ts";
import { kindKey } from "../../util/object.ts";
import type { Chosen, Policy } from "../policy.ts";

/** Where a resource lives. A global one has no region. */
export interface Scope {
  account: string;
  region?: string;
}

/**
 * How far the create or adoption got:
 * - `attempted`: a create may have been sent, and its outcome is unknown;
 * - `closed`: the create made nothing, so a later resource of that name is not ours;
 * - `done`: the cloud accepted the create, or the adoption was decided;
 * - `seen`: a read has shown the resource to be ours.
 */
export const STAGES = ["attempted", "closed", "done", "seen"] as const;

export type Stage = (typeof STAGES)[number];

/**
 * The record that binds an object to its resource. It is stored in an annotation before the first cloud write, and
 * mirrored in status. A claim whose `state` is `watched` is observe-only: it owns nothing and takes no finalizer.
 */
export interface Claim extends Scope {
  cluster: string;
  namespace: string;
  name: string;
  state: "created" | "adopted" | "watched";
  stage: Stage;
  /** Known before the create if the spec has a unique key, otherwise after it. */
  id?: Id;
  /** The cloud's unique id or creation time, which tells the resource from another of the same name. */
  uid?: string;
  /** For a versioned resource, such as a Lambda layer: the versions that the object created or adopted. */
  versions?: number[];
  token: string;
  /** Wall time of the last attempt. */
  at: number;
  /** The paths of the managed fields: those that we compare and write. */
  managedPaths: string[];
  /** The policy under which an existing resource was matched. */
  ifExists?: Chosen<Policy>;
  /** The create or the restore was sent more than once, so an earlier request may still land. */
  repeated?: boolean;
  /** The time of the first attempt of a repeated create. Only a kind with a `tokenLifetime` records it. */
  firstAt?: number;
  /** Every request for this create carried the owner tag. Only kinds that ask for it record this. */
  carriedTag?: boolean;
  /** No lookup could tell what the create made, and the user has been asked. */
  asked?: boolean;
  /** The object found or restored a resource that it had created earlier, so `at` is not the time of the create. */
  recovered?: boolean;
  /** The value of the `recreate` annotation that has been used. */
  recreated?: string;
  /** The value of the `take-over-from` annotation that has been used. */
  takenOver?: string;
  /** A restore was sent, and no read has shown it complete. */
  restoring?: boolean;
  /** The cluster whose owner tag replaced ours. */
  lostTo?: string;
  /** The resources that the search before the create could not read. */
  unreadable?: { count: number; digest: string };
  /** The resource takes no tags, and its parent's owner tag named this cluster when it was last read. */
  ownsParent?: boolean;
  /** The objects that had the resource before this one, each as NAMESPACE/NAME, the latest last. */
  formerly?: string[];
  /** A move is unfinished: the last object in `formerly` may still have an owning claim. */
  moving?: boolean;
  /** The object, as NAMESPACE/NAME, that the resource has moved to. This object only observes it. */
  movedTo?: string;
  /** Stored in the annotation, and not mirrored in status. */
  writeOnlyRecord?: WriteOnlyRecord;
}

/** The versions of write-only fields that the cloud is sure to have, in case the next status write is lost. */
export interface WriteOnlyRecord {
  /** If status has this id, its own versions are newer than these. */
  id: string;
  /** The record applies only to the object of this UID, so an object restored from a backup sends nothing. */
  objectUid: string;
  versions: StringMap;
}

/** A claim of this cluster that names another object was copied with a manifest, and is ignored. */
export function isVoid(claim: Claim, self: Claimant): boolean {
  return claim.cluster === self.cluster && (claim.namespace !== self.namespace || claim.name !== self.name);
}

/** How claims and annotations name another object of the same kind. */
export function addressOf({ namespace, name }: Omit<Claimant, "cluster">): string {
  return `${namespace}/${name}`;
}

export function parseAddress(address: string): Omit<Claimant, "cluster"> {
  const [namespace = "", name = ""] = address.split("/");
  return { namespace, name };
}

/** Whether the claim makes its resource this cluster's. */
export function isOwning(claim: Claim, cluster: string): boolean {
  return claim.cluster === cluster && claim.stage !== "closed" && claim.state !== "watched";
}

/**
 * Merges the copies of a claim, given with the annotation's first. Each can be missing or stale, so the latest attempt
 * wins, at the furthest stage that any copy of that attempt shows.
 */
export function joinClaims(records: readonly (Claim | undefined)[], self: Claimant): Claim | undefined {
  const valid = records.filter((claim): claim is Claim => claim !== undefined && !isVoid(claim, self));
  const [latest] = valid.toSorted((a, b) => b.at - a.at);
  if (latest === undefined) return undefined;
  const same = valid.filter((claim) => claim.token === latest.token && claim.at === latest.at);
  const [furthest = latest] = same.toSorted((a, b) => STAGES.indexOf(b.stage) - STAGES.indexOf(a.stage));
  const [versions] = same
    .flatMap((claim) => (claim.versions ? [claim.versions] : []))
    .sort((a, b) => b.length - a.length);
  return { ...latest, stage: furthest.stage, id: furthest.id, uid: same.find(({ uid }) => uid)?.uid, versions };
}

/**
 * Whether the annotation must be written. To save a request, a successful create and the new resource's uid are
 * recorded only in status, unless the resource holds lasting data.
 */
export function mustStore(kind: Kind, claim: Claim, stored: Claim | undefined): boolean {
  if (stored === undefined) return true;
  const uid = stored.uid === undefined && !kind.lasting ? undefined : claim.uid;
  if (!sameJson({ ...claim, uid, stage: stored.stage }, stored)) return true;
  if (claim.stage === stored.stage) return false;
  return (
    claim.stage === "closed" || stored.stage === "closed" || (kind.lasting === true && stored.stage === "attempted")
  );
}

/** A key that is equal for all claims on one resource. */
export function identityOf(kind: Kind, scope: Scope, id: Id): string {
  return kind.canonicalId?.(id) ?? `${kindKey(kind)} ${scope.account} ${scope.region ?? ""} ${canonical(id)}`;
}

/** Whether `claim` is `other` after it was handed to a successor. */
export function supersedes(claim: Claim, other: Claim): boolean {
  return claim.token === other.token && claim.at > other.at && claim.formerly?.includes(addressOf(other)) === true;
}

/**
 * Decides between two claims on one resource, with the same answer from either side. A successor's claim wins, then the
 * further stage, then the older claim, then the first name.
 */
export function outranks(claim: Claim, other: Claim): boolean {
  if (supersedes(claim, other) || supersedes(other, claim)) return claim.at > other.at;
  const lead = STAGES.indexOf(claim.stage) - STAGES.indexOf(other.stage) || other.at - claim.at;
  return lead === 0 ? addressOf(claim) < addressOf(other) : lead > 0;
}

/**
 * A time for a new claim. The latest copy wins, so it must be after the claims that it replaces, even with clock skew.
 */
export function timeAfter(now: number, ...claims: (Claim | undefined)[]): number {
  return Math.max(now, ...claims.map((claim) => (claim?.at ?? 0) + 1));
}
