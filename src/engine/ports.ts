import type { Id, Kind, Leftover } from "../kind/kind.ts";
import type { Claimant } from "../kind/owner-tag.ts";
import type { Clock } from "../util/clock.ts";
import type { Json, JsonObject } from "../util/json.ts";
import type { KubeObject, ObjectName } from "../util/object.ts";
import type { Use } from "./dependencies/dependencies.ts";
import type { ManagedObject } from "./managed-object.ts";
import type { Result } from "./result.ts";
import type { Claim, Scope } from "./state/claim.ts";
import type { StatusInput } from "./status-input.ts";

/** The object that a reference names. */
export interface Target {
  state: "ready" | "waiting" | "terminal" | "deleting";
  /** We created its resource. */
  created?: boolean;
  valueAt(path: string): Json | undefined;
}

/** One key of a Secret or a ConfigMap. */
export interface DataKey {
  namespace: string;
  name: string;
  key: string;
}

/** As a Secret's key, this asks for all of its entries, as the text of a JSON object. No Secret has such a key. */
export const EVERY_KEY = "/";

export interface SecretValue {
  text: string;
  /** Changes whenever the text may have changed, and reveals nothing about the text. */
  version: string;
}

/** Another object's claim on a resource. */
export interface ConflictingClaim extends Claim {
  kind: string;
  spec: JsonObject;
}

/** An object whose resource contains this object's, as a resource group contains a storage account. */
export interface Parent extends ObjectName {
  deleting: boolean;
  /** The cluster that has taken over the parent's resource. */
  lostTo?: string;
}

/** Another object that may own, or want, this object's resource. */
export interface Peer {
  kind: Kind;
  managed: ManagedObject;
  /** Writes to the peer are checked against this version. */
  object: KubeObject;
  /** Connects with the peer's credentials. */
  connect(): Promise<Connection>;
  /** The peer with its Namespace read from the API server. */
  reread(): Promise<Peer>;
}

/** An object that refers to the target, or whose resource uses the target's or lies within it. */
export interface Dependent extends ObjectName {
  /** The dependent or its namespace is being deleted. */
  terminating: boolean;
  paused: boolean;
  /** The dependent's resource is retained and needs the target's. */
  blocksTargetDeletion: boolean;
  /** The dependent's resource would lose data or traffic without the target's. */
  usesTarget: boolean;
  /** The `identityOf` the resource that the dependent owns. */
  identity?: string;
  /** The id of that resource. */
  id?: Id;
}

export interface DependentsQuery {
  /** Bypasses the cache, with a list from the API server that is no older than this wall time. */
  since?: number;
  /** Further names by which dependents may know the resource. */
  aliases?: string[];
}

export interface Connection {
  api: unknown;
  scope: Scope;
  /** The role or principal that makes the calls, where an account has several. */
  principal?: string;
}

export interface ObjectUpdate {
  claim?: Claim;
  /** A merge patch. */
  spec?: JsonObject;
}

export interface Event {
  type: "Normal" | "Warning";
  reason: string;
  message: string;
}

/** What the engine may learn about other objects. */
export interface ClusterView {
  target(name: ObjectName): Promise<Target | undefined>;
  secret(key: DataKey): Promise<SecretValue | undefined>;
  config(key: DataKey): Promise<string | undefined>;
  /** Whether the object of this kind that an owner tag names exists, as read from the API server. */
  exists(owner: Claimant): Promise<boolean>;
  /**
   * Locks the resource for this reconcile, and returns other objects' claims on it. Throws `Interrupted` if it is
   * locked.
   */
  reserve(identity: string): ConflictingClaim[];
  /** The objects that own the parent of this object's resource, its grandparent, and so on. */
  parents(): Parent[];
  dependents(name: ObjectName, query?: DependentsQuery): Promise<Dependent[]>;
  /** Whether an object of this cluster owns the resource. */
  isOwned(identity: string): boolean;
  /** Whether `namespace` lets objects in `other` refer to its own. */
  isShared(namespace: string, other: string): Promise<boolean>;
  /**
   * Reads an object of this kind, by NAMESPACE/NAME, from the API server. One that we may not read counts as absent.
   */
  peer(address: string): Promise<Peer | undefined>;
  /** The objects of this kind that name this object in `moved-from`. */
  movers(): Promise<Peer[]>;
  /**
   * The possible successors: other objects, in any shard, that own no resource or claim this one. The view is at least
   * as new as this object, which was queued at the wall time `since`.
   */
  contenders(identity: string, since: number): Promise<Peer[]>;
}

/** Writes to the object under reconcile. Each checks `resourceVersion`, and throws `Interrupted` on a conflict. */
export interface ObjectStore {
  /** The object, including this reconcile's own writes. */
  managed(): ManagedObject;
  /** Stores the claim with the finalizer that it needs. */
  update(update: ObjectUpdate): Promise<void>;
  /** Stores the outcome of a create, which must not be lost: only the object's UID is checked. */
  patchWithRetry(claim: Claim): Promise<void>;
  removeFinalizer(): Promise<void>;
  /**
   * Stores a peer's claim. A claim that makes the peer the owner also gives it this object's `keeps` and `leftovers`
   * annotations, and the part of status that shows what the resource uses.
   */
  updatePeer(peer: Peer, claim: Claim): Promise<void>;
  /** Stores the claim that this object inherits from the peer, with the same annotations and status as `updatePeer`. */
  inherit(peer: Peer, claim: Claim): Promise<void>;
  /** The objects whose resources these values name. `askCloud` allows the calls that resolve aliases. */
  objectsNamed(uses: Use[], askCloud: boolean): Promise<ObjectName[]>;
  /** Adds this object to the `keeps` annotation of the targets, whose resources its retained resource needs. */
  protectDependencies(targets: ObjectName[]): Promise<void>;
  /** Removes this object from every `keeps` annotation. */
  unprotectDependencies(): Promise<void>;
  /** Records in the targets' `leftovers` annotation that this object leaves data which needs their resources. */
  markLeftover(targets: ObjectName[], leftover: Leftover): Promise<void>;
  /** Removes this object from every `leftovers` annotation. */
  unmarkLeftover(): Promise<void>;
  /**
   * Reads the object, its Namespace and its CRD from the API server. Throws `Interrupted` if the object has changed.
   */
  reread(): Promise<ManagedObject>;
}

/** Enough to resolve, observe and plan. */
export interface ReadPorts {
  clock: Clock;
  cluster: ClusterView;
  /** `region` overrides the object's choice. Nothing the engine passes chooses credentials. */
  connect(region?: string): Promise<Connection>;
}

/** All the I/O of one reconcile. */
export interface Ports extends ReadPorts {
  store: ObjectStore;
  /** The provider's own step after a reconcile, such as ASO's Secret exports. Returns the failure, if any. */
  publish?(outcome: StatusInput): Promise<Result | undefined> | undefined;
  /** Throws `Interrupted` unless this process is still the leader. */
  assertLeading(): void;
  /** Never waits and never fails. */
  recordEvent(event: Event): void;
}
