/*
 * The one contract by which kinds are defined, built in or not. A definition states facts and makes API calls. It
 * never sleeps, retries, touches Kubernetes or sets a condition.
 *
 * `read`, `create` and `delete` are enough for a resource that its spec names. All else is opt-in. Members that are
 * taken from `Kind` are described there.
 */
import type { JsonObject } from "../util/json.ts";
import type { Field, Members } from "./field.ts";
import type {
  Change,
  Column,
  Creation,
  Deletion,
  Kind,
  Listed,
  ObservedState,
  Operation,
  Tagging,
  UpdateGroup,
} from "./kind.ts";

type Value<Of> = Of extends { members: infer Inner extends Members }
  ? Values<Inner>
  : Of extends { type: "list"; items: infer Item }
    ? Value<Item>[]
    : Of extends { type: "map"; items: infer Item }
      ? Record<string, Value<Item>>
      : Of extends { type: "integer" | "number" }
        ? number
        : Of extends { type: "boolean" }
          ? boolean
          : string;

/** The values that some fields can have. */
export type Values<Fields extends Members> = string extends keyof Fields
  ? JsonObject
  : { -readonly [Name in keyof Fields]?: Value<Fields[Name]> };

export type TextField<Fields extends Members> = string &
  { [Name in keyof Fields]: Fields[Name] extends Field & { type: "string" } ? Name : never }[keyof Fields];

/** What one read returns. Members that are no fields are dropped, so a reply can be given whole. */
export interface Resource<Spec extends Members, Status extends Members>
  extends Omit<ObservedState, "uid" | "spec" | "status" | "state"> {
  /** Tells the resource from an earlier or later one of its name: an id or a creation time that never changes. */
  uid?: string | Date;
  spec: Values<Spec>;
  status?: Values<Status>;
  /** By default `ready`. Nothing is written to a resource that is `busy`. */
  state?: ObservedState["state"];
}

export interface Update<Spec extends Members> extends Omit<Change, "changed" | "whole" | "declared" | "observed"> {
  /** The fields that differ. A field that was removed has its default. */
  changed: Values<Spec>;
  /** For a call that replaces the whole resource: the declared values, over those that were read. */
  whole: Values<Spec>;
  declared: Values<Spec>;
  observed: Values<Spec>;
}

type UpdateFunction<Api, Spec extends Members, Id> = {
  write(api: Api, id: Id, update: Update<Spec>): Promise<unknown>;
}["write"];

/** Fields that one call writes. Groups are written in order, and a group that fails does not stop the others. */
export interface UpdateGroupDefinition<Api, Spec extends Members, Id>
  extends Pick<UpdateGroup<Api>, "repairs" | "isSensitive"> {
  fields: readonly (keyof Spec & string)[];
  /** Reads these fields, where the kind's `read` lacks them. It is called only while one of them is managed. */
  read?(api: Api, id: Id): Promise<Values<Spec>>;
  write: UpdateFunction<Api, Spec, Id>;
}

/** How a resource is named, where `key` is not enough. */
export interface Identity<Api, Key extends string = string>
  extends Partial<Pick<Kind<Api>, "adoptionKeys" | "find" | "versionFromStatus" | "aliases" | "canonicalId">> {
  /** The status field that holds the id which the API assigns. `create` returns that id in a `writeResult`. */
  assigned?: Key;
  /**
   * How to find a resource after its create's reply was lost. By default: by `key` if the spec names the resource,
   * else by `tag` if the kind has `find`, else the user is asked (`manual`).
   */
  recovery?: Kind["createRecovery"];
  fromSpec?: Kind<Api>["idFromSpec"];
  fromStatus?: Kind<Api>["idFromStatus"];
  fromAdoption?: Kind<Api>["idFromAdoptionFields"];
  /** Lists every resource by its adoption fields. It takes the place of the kind's `list`. */
  list?(api: Api): AsyncIterable<Listed>;
}

/** The resource takes tags, so it gets an owner tag. `read` returns them as `tags`, and `create` is given them. */
export type TagsDefinition<Api> = Pick<Tagging<Api>, "field"> &
  Partial<Omit<Tagging<Api>, "write">> & { write(...args: Parameters<Tagging<Api>["write"]>): Promise<unknown> };

/** What `kubectl` and ACK's clients expect of a kind whose objects have ACK's annotations and conditions. */
export interface AckFacts {
  columns?: Column[];
  shortNames?: string[];
  /** ACK shows the condition `ACK.LateInitialized` on this kind. */
  showsLateInitialized?: boolean;
}

/** The members that the engine takes from a definition as they are. */
export const FACTS = [
  "options",
  "global",
  "lasting",
  "singleton",
  "detachesWithParent",
  "idIsUnrecorded",
  "createIsUpsert",
  "createLag",
  "tokenLifetime",
  "pollWrites",
  "anyType",
  "modelOnly",
  "mayOverride",
  "defaultsIn",
  "resolveNames",
  "readParentOwner",
  "listContents",
  "leftoverOf",
  "withoutConsent",
  "recoveryWindow",
] as const;

/** A kind, but for how it connects to its API. */
export interface KindDescription<
  Api = unknown,
  Spec extends Members = Members,
  Key extends string = string,
  Status extends Members = Members,
> extends Partial<Pick<Kind<Api>, (typeof FACTS)[number] | "classify">> {
  /** Such as `flags.example.com`. Its first label is the kind's name for `--services`. */
  group: string;
  kind: string;
  plural: string;
  /** By default `v1alpha1`. */
  version?: string;
  description: string;
  fields: Spec;
  status?: Status;
  /** The spec fields that name one resource among all. They are required, and cannot change. */
  key?: readonly Key[];
  identity?: Identity<Api, Key>;
  /** How long reads may lag a write, in milliseconds. By default they do not. */
  lag?: number;
  /** Keeps the members of a read that `fields` and `status` do not describe. */
  preserveUnknownFields?: boolean;
  ack?: AckFacts;

  /** Returns `undefined` if there is no such resource. */
  read(api: Api, id: Record<Key, string>): Promise<Resource<Spec, Status> | undefined>;
  /** Makes one write, with no retry. Fields that it cannot carry are updated afterwards. */
  create(api: Api, spec: Values<Spec> & Record<Key, string>, extras: Omit<Creation, "spec">): Promise<unknown>;
  /** One function for all fields, or groups of fields with a call each. A field that none writes cannot change. */
  update?: UpdateFunction<Api, Spec, Record<Key, string>> | UpdateGroupDefinition<Api, Spec, Record<Key, string>>[];
  /** Only a `singleton`, which goes with its parent, may lack it. */
  delete?(api: Api, id: Record<Key, string>, deletion: Deletion): Promise<unknown>;
  /** Yields the id of every resource, for import. */
  list?(api: Api): AsyncIterable<Record<Key, string>>;

  tags?: TagsDefinition<Api>;
  /** For calls that return an `operation` in their `writeResult`. */
  operations?: {
    /** Returns the operation while it runs, and `undefined` once it has ended. Throws `OperationFailed` if it failed. */
    poll(api: Api, operation: Operation): Promise<Operation | undefined>;
  };
  /** Cancels a scheduled deletion. It is repeated until the resource is neither scheduled nor disabled. */
  restore?(api: Api, id: Record<Key, string>): Promise<unknown>;
  withSchema?(api: Api, declared: JsonObject, resolved?: JsonObject): Promise<KindDescription<Api>>;
  /** The definition for one object, where fields or calls depend on its spec. */
  specialize?(...object: Parameters<NonNullable<Kind["specialize"]>>): KindDescription<Api>;
}

/** A kind that finds its own way to its API. */
export interface KindDefinition<
  Api = unknown,
  Spec extends Members = Members,
  Key extends string = string,
  Status extends Members = Members,
> extends KindDescription<Api, Spec, Key, Status> {
  /** Called once, before the first call, and again if it fails. Every other function is given its result. */
  connect(): Api | Promise<Api>;
}
