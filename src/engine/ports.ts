import type { Clock } from "../support/clock.ts";
import type { Fields, Json } from "../support/json.ts";
import type { ObjectName } from "../support/object.ts";
import type { Claim, Claimant, Scope } from "./claim.ts";
import type { Outcome } from "./outcome.ts";
import type { Subject } from "./subject.ts";
import type { Verdict } from "./verdict.ts";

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

export interface SecretValue {
  text: string;
  /** Changes whenever the text may have, and reveals nothing of it. */
  version: string;
}

/** Another object's claim on a resource. */
export interface Rival extends Claim {
  kind: string;
  spec: Fields;
}

/** An object that owns a resource which holds another's. */
export interface Container extends ObjectName {
  deleting: boolean;
}

/** An object that refers to another, or whose resource lies within the other's. */
export interface Dependant extends ObjectName {
  /** It is being deleted, or its namespace is. */
  leaving: boolean;
  paused: boolean;
  /** Its resource would outlive it, and cannot do without the target's. */
  keepsTarget: boolean;
}

export interface Connection {
  api: unknown;
  scope: Scope;
}

export interface ObjectUpdate {
  claim?: Claim;
  /** A merge patch. */
  spec?: Fields;
}

export interface Notice {
  type: "Normal" | "Warning";
  reason: string;
  message: string;
}

/** What the engine may learn about other objects. */
export interface ClusterView {
  target(name: ObjectName): Promise<Target | undefined>;
  secret(key: DataKey): Promise<SecretValue | undefined>;
  config(key: DataKey): Promise<string | undefined>;
  /** Whether an object of the subject's kind exists, as read from the API server. Takes a name from an owner tag. */
  exists(owner: Claimant): Promise<boolean>;
  /** Takes the resource for this pass, and returns other objects' claims on it. Interrupts if another pass has it. */
  reserve(identity: string): Rival[];
  /** Those of the subject's resource, at any height. */
  containers(): Container[];
  /** `live` reads the API server instead of the cache. */
  dependants(name: ObjectName, live?: boolean): Promise<Dependant[]>;
}

/** Writes to the subject's object. Each is checked against the version that the pass has, and interrupts on a conflict. */
export interface ObjectStore {
  /** The subject as the pass's own writes have left it. */
  subject(): Subject;
  /** Stores the claim with the finalizer that it needs. */
  update(update: ObjectUpdate): Promise<void>;
  /** Stores the outcome of a create, which must not be lost: only the object's UID is checked. */
  insist(claim: Claim): Promise<void>;
  removeFinalizer(): Promise<void>;
  /** Records on exactly these objects that the subject's resource needs theirs. */
  markKept(targets: ObjectName[]): Promise<void>;
  /** The subject as the API server has it now, with its Namespace and CRD. Interrupts if the object has changed. */
  reread(): Promise<Subject>;
}

/** Enough to resolve, observe and decide. */
export interface ReadPorts {
  clock: Clock;
  cluster: ClusterView;
  /** `region` overrides the object's choice. Nothing the engine passes chooses credentials. */
  connect(region?: string): Promise<Connection>;
}

/** All the I/O of one pass. */
export interface Ports extends ReadPorts {
  store: ObjectStore;
  /** Whatever else the user expects of a pass beside status. Returns why that could not be done. */
  publish?(outcome: Outcome): Promise<Verdict | undefined> | undefined;
  /** Interrupts unless this process may still write. */
  assertLeading(): void;
  /** Never waits and never fails. */
  announce(notice: Notice): void;
}
