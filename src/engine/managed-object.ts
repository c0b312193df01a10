import type { Id, Kind, Leftover, Operation, Tags } from "../kind/kind.ts";
import type { Claimant } from "../kind/owner-tag.ts";
import type { JsonObject, StringMap } from "../util/json.ts";
import type { ObjectName } from "../util/object.ts";
import { type Chosen, type IfExists, type Policy, reviseIfExists, strictest } from "./policy.ts";
import type { Result } from "./result.ts";
import { type Claim, isVoid, joinClaims, type Scope } from "./state/claim.ts";

/** What the user has chosen for one object, with its Namespace and the operator's flags folded in. */
export interface Settings {
  policy: Policy;
  ifExists: Chosen<IfExists>;
  /** Consent to adopt. `upsert` creates what is missing, `wait` does not, and `fill` also fills the spec. */
  adoption?: "upsert" | "wait" | "fill";
  adoptionFields?: StringMap;
  /** Why the adoption fields cannot be used. Terminal until the object has its resource, and a warning after that. */
  adoptionProblem?: string;
  /** This and `recreate` are one-time permissions, as the user wrote them. */
  takeOverFrom?: string;
  recreate?: string;
  /** The resource may be deleted even if it contains resources that no object of this cluster owns. */
  deleteContents: boolean;
  /** If another object with an identical spec owns the resource, this one observes it instead of failing. */
  shares?: boolean;
  lateInitialize: boolean;
  /** Every namespace counts as shared with every other. */
  crossNamespace: boolean;
  /** Paths that are sent at create and not managed afterwards. */
  ignoredPaths: string[];
  /** Tags that every resource carries. The user's own override them. */
  systemTags: Tags;
  /** System tags that are not rewritten when their value changes, such as the controller's version. */
  informativeTags: string[];
  /** Tags that are never removed. */
  ignoredTagPrefixes: string[];
  options: StringMap;
}

/** The dialect's annotation or field for each setting, for use in messages. */
export interface Vocabulary {
  adopt: string;
  adoptionFields: string;
  ifExists: string;
  retain: string;
  retainedBy: string;
  movedFrom: string;
  deleteContents: string;
  reconcileAt: string;
  recreate(value: string): string;
  takeOverFrom(cluster: string): string;
  /** How to let objects in the namespace `from` refer to objects in `into`. */
  share(into: string, from: string): string;
}

/** A create or update that was sent. */
export interface Write {
  /** A digest of the resolved spec that the write was made for. */
  spec: string;
  /** The write carried every declared field. */
  whole: boolean;
  repeats: number;
  /** The `at` of the claim under which the write was made. */
  claimAt?: number;
  /** The top-level fields that an update changed, if it started an operation. Absent for a create. */
  fields?: string[];
}

/** A write that the cloud accepted and then failed to carry out. See state/failed-work.ts. */
export interface FailedWork extends Pick<Write, "spec" | "fields">, Pick<Result, "cause" | "code"> {
  /** A digest of the generation, the options and `reconcile-at` when the failure was seen. */
  request: string;
}

/** What one reconcile leaves for the next, in `status.moorline`. */
export interface PrivateState {
  pending?: Operation;
  /** For each write-only field, the version that was last sent. */
  writeOnlyVersions?: StringMap;
  /** The id of the claim's `WriteOnlyRecord` that `writeOnlyVersions` already includes. */
  writeOnlyRecordId?: string;
  /** The cloud has accepted our delete. */
  deleteAccepted?: boolean;
  /** The last write, until a read has shown the outcome. */
  written?: Write;
  failed?: FailedWork;
  /** By path, digests of a declared value and of the value that the cloud stored for it. See plan/server-values.ts. */
  serverValues?: StringMap;
}

/** A custom resource, as its dialect has read it. */
export interface ManagedObject extends ObjectName {
  cluster: string;
  uid: string;
  generation: number;
  deleting: boolean;
  /** The object has our finalizer. */
  finalized: boolean;
  /** The object is being deleted because a CRD is, or because its owner was renamed. Its resource must stay. */
  crdTerminating: boolean;
  namespaceTerminating: boolean;
  spec: JsonObject;
  /** The version that the manifest is written in, for a kind that has several. */
  version?: string;
  /** Errors in the spec that only the dialect can detect. */
  problems?: string[];
  status: JsonObject;
  /** `status.observed`, if status shows this generation as synced. */
  lastSynced?: JsonObject;
  /** The claim annotation and its copy in status, as the reconcile found them. `Claims` tracks later writes. */
  storedClaim?: Claim;
  mirroredClaim?: Claim;
  /** The account and region that ACK or ASO recorded. */
  recordedScope?: Scope;
  /** The id that ASO recorded before its first write. */
  recordedId?: Id;
  /** The live values that ASO read after it had written this generation. */
  inheritedServerValues?: JsonObject;
  privateState: PrivateState;
  /** The retained dependents that block this resource's deletion. */
  retainedBy: string[];
  /** Data that deleted dependents left, such as a final snapshot, which is unreadable without this resource. */
  leftovers: Leftover[];
  /** The `moved-from` annotation as NAMESPACE/NAME: the object whose resource this one should take. */
  movedFrom?: string;
  reconcileAt?: string;
  settings: Settings;
  /** Why no work may be done: a pause, or a setting that cannot be understood. */
  suspended?: Result;
  warnings: string[];
  vocabulary: Vocabulary;
}

export function claimantOf({ cluster, namespace, name }: ManagedObject): Claimant {
  return { cluster, namespace, name };
}

/**
 * Whether ACK or ASO may have left the finalizer. One that was copied along with another object's claim does not count.
 */
export function hasInheritedFinalizer(managed: ManagedObject): boolean {
  const copied = [managed.storedClaim, managed.mirroredClaim].some((claim) => claim && isVoid(claim, managed));
  return managed.finalized && !copied;
}

/** The object's claim, as far as it can be known without credentials. */
export function claimOf(kind: Kind, managed: ManagedObject, remembered?: Claim): Claim | undefined {
  const claim = joinClaims([managed.storedClaim, managed.mirroredClaim, remembered], managed);
  return claim ?? (managed.recordedScope && inheritedClaim(kind, managed, managed.recordedScope));
}

/** The id of the resource that ACK or ASO managed for this object. */
export function inheritedId(kind: Kind, managed: ManagedObject): Id | undefined {
  return hasInheritedFinalizer(managed)
    ? (managed.recordedId ?? kind.idFromStatus(managed.status, managed.spec))
    : undefined;
}

/** An object that we take over from ACK or ASO counts as having adopted its resource. */
export function inheritedClaim(kind: Kind, managed: ManagedObject, { account, region }: Scope): Claim | undefined {
  const id = inheritedId(kind, managed);
  const scope = { account, region: kind.global ? undefined : region };
  // Without an id in status, the resource may never have been created, so a missing one does not count as lost.
  const stage = kind.idFromStatus(managed.status, managed.spec) ? "done" : "attempted";
  return (
    id && { ...claimantOf(managed), ...scope, state: "adopted", stage, id, token: managed.uid, at: 0, managedPaths: [] }
  );
}

/** For a resource that we did not create, the stricter of the two policies applies. */
export function effectivePolicy({ policy, ifExists }: Settings, claim: Claim | undefined): Policy {
  if (claim === undefined || claim.state === "created") return policy;
  return strictest(policy, reviseIfExists(claim.ifExists, ifExists).value);
}

/** Whether the resource would stay if the object were deleted now. */
export function isRetained(managed: ManagedObject, claim: Claim | undefined): boolean {
  const foreign = claim !== undefined && (claim.cluster !== managed.cluster || claim.lostTo !== undefined);
  const protectedByPolicy = effectivePolicy(managed.settings, claim) !== "manage";
  return managed.suspended !== undefined || managed.crdTerminating || foreign || protectedByPolicy;
}
