import type { Json, JsonObject, StringMap } from "../util/json.ts";
import type { ResourceType } from "../util/object.ts";
import type { CloudError } from "./errors.ts";
import type { Members } from "./field.ts";

/** Names one resource within an account and region. It is stored in claims. */
export type Id = StringMap;

export type Tags = StringMap;

/** A long-running operation that the cloud has accepted. It is stored in status, and polled in a later reconcile. */
export interface Operation extends JsonObject {
  /** The cloud asks not to be polled for this many milliseconds. */
  retryAfter?: number;
}

/** `scheduled` means scheduled for deletion: gone, unless it is restored in time. */
export type State = "ready" | "busy" | "failed" | "deleting" | "scheduled";

/** One version of a versioned resource, such as a Lambda layer. Anybody can add one, and numbers are never reused. */
export interface Version {
  number: number;
  createdAt: number;
}

/** What one read shows. It is built from the cloud's reply alone. */
export interface ObservedState {
  /** The cloud's own id, if the resource was looked up by another key, such as its name. The claim stores this one. */
  id?: Id;
  /**
   * Tells the resource from an earlier or later one of its name: an id or a creation time that the API documents as
   * fixed. Absent where the id is never reused, or the API has neither. It is stored in claims.
   */
  uid?: string;
  spec: JsonObject;
  status: JsonObject;
  state: State;
  tags?: Tags;
  /** For a versioned resource: all of its versions, the oldest first. */
  versions?: Version[];
  /** The resource is disabled, as a KMS key is after a restore that stopped half way. */
  disabled?: boolean;
  /**
   * The cloud refuses to delete the resource, and removes it in time or with its parent. A deleted object then
   * detaches, with this message as a warning.
   */
  undeletable?: string;
  /** Some dependent cannot be deleted until `delete` has been called on this resource, so that call does not wait. */
  blocksDependents?: boolean;
  /** Explains the state to the user. On a ready resource it is shown as a warning. */
  note?: string;
  /**
   * Why the resource cannot be used, where waiting may not be enough, as for a connection that awaits approval. The
   * object is not ready. Whether it is updated meanwhile depends on `state` alone.
   */
  unusable?: { reason: string; cause: string };
  /** By path, why the cloud ignores a field's declared value, where `ignoreWhen` cannot tell from the spec. */
  ignored?: StringMap;
  /** The cloud's own reply, for a write that must keep what the spec has no field for. It is never shown. */
  reply?: JsonObject;
}

export interface Creation {
  /** The declared fields, resolved. It has no defaults. */
  spec: JsonObject;
  tags: Tags;
  /** An idempotency token. It stays the same when a create of unknown outcome is repeated. */
  token: string;
}

export interface Change {
  /**
   * The group's top-level fields that differ, each whole. Empty only for a repair. `undefined` resets a field by
   * omission.
   */
  changed: JsonObject;
  /** The paths of the leaves that differ. */
  paths?: string[];
  /** The whole resource as it should be: the observed spec, overlaid with the managed fields. */
  whole: JsonObject;
  /** The declared fields, resolved. */
  declared: JsonObject;
  observed: JsonObject;
  reply?: JsonObject;
  options?: StringMap;
  /** The object has created the resource within the last hour, so it can hold little data. */
  isNew?: boolean;
  /** The owner tag, if it differs and the kind's tagging is `inUpdateGroup`. */
  tags?: Tags;
}

export interface Deletion {
  observed: JsonObject;
  /** The spec as it is stored, with no reference resolved. */
  declared: JsonObject;
  status: JsonObject;
  options: StringMap;
  /** For a versioned resource: the versions to delete, which are those that the object created or adopted. */
  versions?: number[];
  /** The resources of the dependents that are being deleted too. There are none, unless the read `blocksDependents`. */
  terminating?: Id[];
}

/** Data that outlives its resource, and cannot be read without what the resource used, such as its key. */
export interface Leftover {
  /** A phrase that names the data in messages. */
  data: string;
  /** The wall time at which the cloud discards it. */
  until?: number;
}

/** What the reply to a create or an update says. */
export interface Written {
  /** For a versioned resource: the version that the call created. */
  version?: number;
  pending?: Operation;
  /** The status fields that only the reply has, and the fields that their `issuedWith` names. */
  status?: JsonObject;
}

export interface Created extends Written {
  id: Id;
  /**
   * As `ObservedState.uid`. The create's reply is the safer source, since a first read may show an earlier resource of
   * the name.
   */
  uid?: string;
  /** The call carried every declared field. */
  whole?: boolean;
}

/** Some fields, and the call that updates them. A group that fails does not stop the others. */
export interface UpdateGroup<Api> {
  fieldNames: string[];
  /**
   * `write` is also called on a failed resource when no field differs, since that can repair it. A function picks the
   * failures that it can repair, by the resource's status.
   */
  repairs?: boolean | ((status: JsonObject) => boolean);
  /**
   * Reads the group's fields, if the kind's `read` lacks them. It is called while one is managed, or can name a
   * dependency.
   */
  read?(api: Api, id: Id): Promise<JsonObject>;
  /**
   * Whether the group's plain-text fields are secrets in a resource with this spec. They are then compared, but never
   * shown.
   */
  isSensitive?(spec: JsonObject): boolean;
  write(api: Api, id: Id, change: Change): Promise<Written | undefined>;
}

export interface TagChange {
  set: Tags;
  remove: string[];
}

export interface Tagging<Api> {
  /** The path in the spec of the user's tags. */
  field: string;
  ownerKey: string;
  /** Tags that one of the cloud's services sets and depends on. They are left alone unless the spec names them. */
  serviceKeys?: string[];
  /** The create call cannot carry tags. */
  afterCreate?: boolean;
  /** Not every create of this kind has carried the owner tag, so the claim records whether its own did. */
  recordedInClaim?: boolean;
  /**
   * The user's tags are compared and written like any other field of their update group. That write also carries the
   * owner tag, so `write` is called only if nothing else differs.
   */
  inUpdateGroup?: boolean;
  /** Whether this error of `write` means that the resource cannot take an owner tag. It is then managed without one. */
  isUntaggable?(error: CloudError): boolean;
  toTags(declared: Json): Tags;
  fromTags(tags: Tags): Json;
  write(api: Api, id: Id, change: TagChange): Promise<Operation | undefined>;
}

/** A search for an object's resource whose id is not known, by owner tag or idempotency token. */
export interface OwnerQuery {
  /** Any of these values of the owner tag. The cluster in them may be `ANY_CLUSTER`. */
  owners: string[];
  token?: string;
  /** A cached scan that started before this wall time must not be used. */
  since: number;
  /** Finds only the resources that are scheduled for deletion. Set only for kinds that have `restore`. */
  scheduled?: boolean;
}

/** A resource that could be imported. */
export interface Listed {
  /** The adoption fields that name the resource. */
  fields: StringMap;
  /** The cloud service that created and manages the resource, if any. */
  managedBy?: string;
}

/** A resource that the cloud would delete along with the one that holds it. */
export interface Content {
  id: Id;
  /** The value of its owner tag. */
  owner?: string;
  /** The resource that created and manages this one. */
  managedBy?: Id;
  /** Reads the resource itself, where the list may lag its deletion. */
  exists?(): Promise<boolean>;
}

export interface Search {
  ids: Id[];
  /** Resources that could not be read, and so may also match. */
  unreadable: string[];
}

/** `ambiguous` may be bad input, or something new that is not yet visible. It turns terminal if it lasts. */
export type ErrorClass = "absent" | "terminal" | "ambiguous" | "retry";

/** What `kubectl get` shows. `field` is a path in the spec, unless it starts with `status.`. */
export interface Column {
  name: string;
  field: string;
  type?: "integer";
  wide?: boolean;
}

/** An annotation that steers the kind's calls. */
export interface KindOption {
  description: string;
  /** Names the valid values if this is not one. */
  validate(value: string): string | undefined;
  /** The paths that this value leaves to someone else: they are sent at create, and not managed afterwards. */
  ignores?(value: string): string[];
}

/**
 * One type of cloud resource, as the engine uses it. A kind states facts and makes cloud calls. It never sleeps,
 * retries, touches Kubernetes or sets a condition. A failed call throws a `CloudError`.
 */
export interface Kind<Api = unknown> extends ResourceType {
  description: string;
  fields: Members;
  statusFields: Members;
  /** The keys that name an existing resource for adoption. */
  adoptionKeys: string[];
  options?: Record<string, KindOption>;
  /** How to find a resource whose create reply was lost. `tag` and `token` need `find`. */
  createRecovery: "key" | "tag" | "token" | "manual";
  /** For how many milliseconds after its first use an idempotency token holds, where the cloud documents a limit. */
  tokenLifetime?: number;
  /** An object can stand for a resource of any type, also one that has a kind of its own. */
  anyType?: boolean;
  /** No emulator has the kind, so it was checked against its API's model only. It is served only where the user names it. */
  modelOnly?: boolean;
  /** The create call can succeed by returning a resource that already existed. */
  createIsUpsert?: boolean;
  /**
   * The resource holds lasting data. If it disappears it is not re-created unasked, since an empty one would hide the
   * loss.
   */
  lasting?: boolean;
  /** The cloud creates the resource together with its parent, so it counts as created by us if the parent was. */
  singleton?: boolean;
  /**
   * A call needs what goes with the resource's parent, such as its address or its administrator's Secret. So if the
   * delete fails while the parent or the namespace is being deleted, the object goes and leaves the resource to its parent.
   */
  detachesWithParent?: boolean;
  /** ASO records no id of the resource, so its finalizer stands for the one that the spec names. */
  idIsUnrecorded?: boolean;
  /** Every update carries all managed fields, and the cloud may accept an update but store other values. */
  mayOverride?: boolean;
  /** No region is part of its identity. */
  global?: boolean;
  /** How long reads may lag a write, in milliseconds. */
  lag: number;
  /** How long after its create a read may still miss the resource, where the API's docs allow more than a minute. */
  createLag?: number;
  tagging?: Tagging<Api>;
  updateGroups: UpdateGroup<Api>[];

  /**
   * The kind for one reconcile, if its fields or calls depend on the object. `managed` are the claim's managed paths,
   * and `version` is the one that the manifest is written in.
   */
  specialize?(
    spec: JsonObject,
    managed: readonly string[],
    ignoredTagPrefixes: readonly string[],
    version?: string,
  ): Kind<Api>;
  /**
   * For a kind whose fields only the cloud knows: the kind for one reconcile. `resolved` is the spec with every reference
   * and Secret resolved, if they are.
   */
  withSchema?(api: Api, declared: JsonObject, resolved?: JsonObject): Promise<Kind<Api>>;
  /** Where kinds share one tree of ids: a path that is the same for every spelling of the id, under any kind. */
  canonicalId?(id: Id): string;
  /** Replaces names that only the cloud knows by what they stand for. It only reads. */
  resolveNames?(api: Api, spec: JsonObject): Promise<JsonObject>;
  classify(error: CloudError, sent?: JsonObject): ErrorClass;
  /** The id that the spec's unique key implies, where the cloud has such a key. */
  idFromSpec(api: Api, spec: JsonObject): Id | undefined;
  idFromStatus(status: JsonObject, spec: JsonObject): Id | undefined;
  /** For a versioned resource: the version that a status shows. */
  versionFromStatus?(status: JsonObject): number | undefined;
  /** Throws `Terminal` unless the fields name at most one resource, in the account and region of `api`. */
  idFromAdoptionFields(api: Api, fields: StringMap, spec: JsonObject): Promise<Id | undefined>;
  find?(api: Api, marks: OwnerQuery): Promise<Search>;
  /** Every resource within the account and region, for import. */
  list?(api: Api): AsyncIterable<Listed>;
  /** Defaults that depend on the account. Import leaves them out. */
  defaultsIn?(api: Api): JsonObject;
  /** Returns `undefined`, or throws an error of class `absent`, if there is no such resource. */
  read(api: Api, id: Id): Promise<ObservedState | undefined>;
  /** For a kind that takes no tags: the owner tag of the nearest ancestor that does. */
  readParentOwner?(api: Api, id: Id, reading: ObservedState): Promise<string | undefined>;
  /** Lists what others may have put into the resource, without the cloud's by-products. It needs `canonicalId`. */
  listContents?(api: Api, id: Id): Promise<Content[]>;
  /**
   * Makes exactly one write, with no retry. Fields that the call cannot carry are updated afterwards, like any
   * difference.
   */
  create(api: Api, creation: Creation): Promise<Created>;
  /** Absent if the resource can be deleted only by deleting its parent. */
  delete?(api: Api, id: Id, last: Deletion): Promise<Operation | undefined>;
  /**
   * The data that `delete` would leave if it were called now. `needs` is the top-level field that names the data's key.
   */
  leftoverOf?(id: Id, last: Deletion, now: number): (Leftover & { needs: string }) | undefined;
  /** For a `delete` that destroys more than the resource: what it would do, unless the options consent to it. */
  withoutConsent?(options: StringMap): { cause: string; remedy: string } | undefined;
  /** For how many milliseconds after `delete` the resource can still be restored. */
  recoveryWindow?(options: StringMap): number;
  /** Where dependents may name the resource by an alias. */
  aliases?: {
    list(api: Api, id: Id): Promise<string[]>;
    /** Returns one value of the id of the resource that the alias points to. */
    resolve(api: Api, alias: string): Promise<string | undefined>;
  };
  /**
   * Returns the operation if it is still pending. Throws `OperationFailed` if the operation itself has failed. A create
   * or an update is then repeated for as long as `classify` has the error retried, and after that only when the user asks.
   */
  poll?(api: Api, pending: Operation): Promise<Operation | undefined>;
  /** `poll` makes the last write of an operation, so it is not called while the object may only observe. */
  pollWrites?: boolean;
  /** Cancels a scheduled deletion. It is repeated until the resource is neither `scheduled` nor `disabled`. */
  restore?(api: Api, id: Id): Promise<void>;
}

export function describeId(id: Id): string {
  return Object.values(id).join(" ");
}
