/*
 * An AWS kind as data, in the SDK's own names and types. Where data is not enough, a member is a function.
 * Members that are not described here have the contract of their namesakes in `Kind`.
 */
import type { KindOption, Listed, OwnerQuery, State, Tags } from "../../../kind/kind.ts";
import type { StringMap } from "../../../util/json.ts";
import type { ErrorRules } from "../errors.ts";
import type { Aws, AwsChange, AwsDeletion, AwsLeftover, AwsObservedState, MemberRules, RulesOf } from "../kind.ts";
import type { SdkObject } from "../mapping.ts";
import type { SecretOutput } from "../secret-output.ts";
import type { AnyClient, OperationName, ReadCall, WriteCall } from "./operations.ts";

type Member<Of> = keyof Of & string;
/** A dot steps into a member. */
type Path<Of> = Member<Of> | `${Member<Of>}.${string}`;
type Eventually<Value> = Value | Promise<Value>;

/** How a resource is named. The id is stored in claims, so its keys can never change. */
export interface IdData<Client, Spec, Status, Id> {
  /** The members of the spec that name the resource. They are immutable. */
  key?: Member<Spec> | Member<Spec>[];
  /** Or the member that holds an id which AWS assigns: in the create's reply, in status and in calls. */
  assigned?: Member<Status>;
  /** With `assigned`: the members of the spec that name the resource's parents, which every call needs too. */
  within?: Member<Spec>[];
  /** The key under which an id of one member is stored, if not that member's name. */
  storedAs?: Member<Id>;
  /** Checks and respells an id of one member that a user wrote. Throws `Terminal` if it is not valid. */
  parse?(text: string, aws: Aws<Client>): string;
  /** Lets an adoption field be the resource's ARN. This matches all of the ARN's resource part but the name. */
  aroundNameInArn?: RegExp;
  /** By default `key` if the spec names the resource, else `token` if the create has one, else `tag`, else `manual`. */
  recovery?: "key" | "token" | "tag" | "manual";
  /** By default ACK's, or else the id's fields. */
  adoptionKeys?: string[];
  fromSpec?(aws: Aws<Client>, spec: Partial<Spec>): Id | undefined;
  /** By default an assigned id is read from status, and a key from the ARN. */
  fromStatus?(from: { arn?: string; status: Partial<Status>; spec: Partial<Spec> }): Id | undefined;
  /** By default each member is an adoption field. An id of several members takes an omitted member from the spec. */
  fromAdoption?(aws: Aws<Client>, fields: StringMap, spec: Partial<Spec>): Eventually<Id | undefined>;
  /** Finds resources by their owner tag or their create's token. */
  find?(aws: Aws<Client>, query: OwnerQuery): Promise<{ ids: Id[]; unreadable: string[] }>;
  /** In place of `find`, where the API cannot filter by tag: the tags of every resource are read. */
  scan?: {
    /** By default the kind's `list` gives the ids. */
    list?(client: Client): Promise<string[]>;
    /** Whether a resource with the owner tag counts. By default it does unless `read.state` says that it is being deleted. */
    isCandidate?(item: Status, query: OwnerQuery): boolean;
  };
  versionFromStatus?(status: Partial<Status>): number | undefined;
  aliases?: {
    list(aws: Aws<Client>, id: Id): Promise<string[]>;
    resolve(aws: Aws<Client>, alias: string): Promise<string | undefined>;
  };
}

/** What the values of one member mean. Any other value means `busy`. */
export interface StateTable<Item> extends Partial<Record<State | "gone", string[]>> {
  at: Path<Item>;
  /** The member that explains the state. */
  reason?: Path<Item>;
}

/** `Item` is the resource as the call returns it. Spec and status take their members from it by name. */
export interface ReadRules<Client, Spec, Item, Id> {
  /** The member that holds the ARN. By default the kind's `arn` gives it. */
  arn?: Path<Item>;
  uid?: Path<Item>;
  state?: StateTable<Item> | ((item: Item) => Pick<AwsObservedState<Spec, Item>, "state" | "note" | "disabled">);
  /** Adds what cannot be taken by name. Its `spec` and `status` are laid over those members. */
  map?(item: Item, aws: Aws<Client>, id: Id): Eventually<Partial<AwsObservedState<Spec, Item, Id>>>;
}

export interface CreateRules<Client, Spec> {
  /** The member of the reply that holds the uid. */
  uid?: string;
  /** The member of the request that takes the idempotency token. A field of that name is request-only, and wins. */
  token?: string;
  /** Members that AWS refuses as an empty string or list. */
  omitEmpty?: Member<Spec>[];
  /** Returns members to lay over the request. `undefined` removes one. */
  input?(spec: Spec, aws: Aws<Client>): object;
}

interface GroupRules<Client, Spec, Id> {
  /**
   * A field that no group writes is immutable. But with a group of the `others`, which writes every field that no other
   * group does, the kind's rules must say which fields are immutable.
   */
  fields: Member<Spec>[] | "others";
  /** The resource takes no other write until this one is done, so later groups wait for the next reconcile. */
  blocks?: boolean;
  /** Reads the fields, where the kind's `read` lacks them. */
  read?(aws: Aws<Client>, id: Id): Promise<Partial<Spec>>;
  isSensitive?(spec: Partial<Spec>): boolean;
  /** Whether writing the group again can get a failed resource with this status out of its failure. */
  repairs?(status: SdkObject): boolean;
}

export interface UpdateFunction<Client, Spec, Id> extends GroupRules<Client, Spec, Id> {
  write(aws: Aws<Client>, id: Id, change: AwsChange<Spec>): Promise<unknown>;
}

/** One call writes the fields. */
export interface UpdateCallRules<Client, Spec, Id> extends GroupRules<Client, Spec, Id> {
  /** By default only the fields that differ are sent. */
  send?: "all";
  /** Each field takes a call of its own. */
  each?: boolean;
  /** The member that takes the fields as one map. */
  into?: string;
  /** Members that the call would reset by omission. They are read again just before it, and sent as they are. */
  preserve?: string[];
  /** Members that AWS refuses as an empty string or list. */
  omitEmpty?: Member<Spec>[];
  /** Returns members to lay over the request. `undefined` removes one. */
  input?(change: AwsChange<Spec>, aws: Aws<Client>, id: Id): object;
}

/** A field with calls of its own. An empty or false value is written by `delete`. */
export interface Setting<Client, Spec> {
  setting: Member<Spec>;
  /** Where the kind's `read` lacks the field. */
  get?: ReadCall<Client>;
  put: OperationName<Client>;
  delete: OperationName<Client>;
  /** The error codes of `get` and `delete` which say that nothing is set. */
  unset?: string[];
}

/** A list whose items are added and removed by calls of their own. Additions come first. */
export interface MemberList<Client, Spec> {
  members: Member<Spec>;
  add: OperationName<Client>;
  remove: OperationName<Client>;
  /** The member of both requests that takes one item, or a list of all. */
  as: string;
}

export type AwsUpdate<Client, Spec, Id> =
  | UpdateFunction<Client, Spec, Id>
  | (WriteCall<Client> & UpdateCallRules<Client, Spec, Id>)
  | Setting<Client, Spec>
  | MemberList<Client, Spec>;

/** The resources within which others are listed, such as the clusters that have node groups. */
export type ListParents<Client> = ReadCall<Client> & {
  /** The member of a parent that holds its name, unless the reply lists only names. */
  name?: string;
  /** The member of the inner call's request that takes the parent's name. Each inner item gets that member too. */
  as: string;
};

export interface ListRules<Client, Item> {
  /** The call is made once for each parent. A parent that has just been deleted counts as empty. */
  within?: ListParents<Client>;
  /** The error codes with which a parent says that it cannot have such resources. */
  unsupported?: string[];
  /** The member of an item that is its one adoption field, if not the id. */
  id?: string;
  /** An item's adoption fields, where they are not its id's members. Returns nothing to leave the item out. */
  fields?(item: Item, parent: string): StringMap | undefined;
  /**
   * Names the service that created and manages the resource, so that import leaves it out. A table gives the pattern of
   * the names that each service uses.
   */
  managedBy?: Record<string, RegExp> | ((item: Item, aws: Aws<Client>) => Eventually<string | undefined>);
}

/** For a kind that takes no tags: the ancestor whose owner tag stands for the resource's. */
export interface ParentData<Client, Spec, Id> {
  /** The parent's ARN or id, as the service's call for tags takes it. Returns nothing if the tags cannot be read. */
  nameOf(aws: Aws<Client>, id: Id, observed: Partial<Spec>): string | undefined;
  /** The error codes which say that the parent is gone. By default the service's. */
  absent?: string[];
  /** By default the service's call for tags. */
  readTags?(client: Client, name: string): Promise<Tags>;
}

/**
 * A tag call's request has the id, the ARN in a member such as `ResourceArn`, and the tags in the form that its input
 * asks for. A kind's settings are laid over its service's.
 */
export interface TagsData<Client, Id> {
  /** By default the spec's member `Tags` or `tags`. */
  field?: string;
  /** The member of the tag calls that takes the ARN, unless it is called as usual, or the one that takes the id instead. */
  arnAs?: string;
  idAs?: string;
  /** The create call cannot carry tags. */
  afterCreate?: boolean;
  /** Setting a key replaces the key's other spellings, and removing one of those would remove the new tag. */
  keysIgnoreCase?: boolean;
  /** The members of the create's request that carry the tags, where it has no member `Tags`. */
  inCreate?(tags: Tags): object;
  /** Where a read's reply has no tags. */
  list?: ReadCall<Client> | ((aws: Aws<Client>, id: Id, arn: string | undefined) => Promise<Tags>);
  add?: OperationName<Client> | ((aws: Aws<Client>, id: Id, tags: Tags) => Promise<unknown>);
  remove?: OperationName<Client> | ((aws: Aws<Client>, id: Id, keys: string[]) => Promise<unknown>);
}

/**
 * `Spec` and `Status` are the SDK types that have the kind's fields: usually the create's input, and the resource as a
 * read returns it. Of one of ACK's kinds, only the members that its CRD has are used.
 */
export interface ResourceData<Client, Spec, Status, Id> {
  description: string;
  /** By default ACK's. */
  plural?: string;
  /** A member's name stands for `{ key: name }`. */
  id: Member<Spec> | IdData<Client, Spec, Status, Id>;
  /** The resource part of the ARN, as in `archive/{ArchiveName}`, or a function that returns the whole ARN. */
  arn?: string | ((aws: Aws<Client>, id: Id) => string);
  /** Members that name the resource in every call but the create, besides the id. */
  address?(aws: Aws<Client>, id: Id, arn: string | undefined): Eventually<SdkObject>;
  fields?: RulesOf<Spec>;
  status?: RulesOf<Status>;
  /** Further status fields. Each repeats the member of `Status` that its rule `from` names. */
  statusCopies?: Record<string, MemberRules<unknown, Status> & { from: string }>;
  options?: Record<string, KindOption>;
  /** These are added to the service's. */
  errors?: ErrorRules;
  /** By default the service's. */
  lag?: number;
  global?: boolean;
  lasting?: boolean;
  createIsUpsert?: boolean;
  /** By default the service's. */
  modelOnly?: boolean;
  /** By default the service's. */
  partialItems?: boolean;
  tokenLifetime?: number;
  /**
   * Where a write must name the revision that it changes, as by an ETag: its path in the read's whole reply, and the
   * member that takes it. It is read just before each update or delete whose input has that member.
   */
  revision?: { at: string; as: string };
  /** As in `AwsKindDefinition`. */
  batched?: boolean;
  secretOutput?: SecretOutput<Client, Id>;

  /** A function returns a `writeResult` to report an assigned id or a uid. */
  create:
    | OperationName<Client>
    | (WriteCall<Client> & CreateRules<Client, Spec>)
    | ((aws: Aws<Client>, spec: Spec, extras: { tags: Tags; token: string }) => Promise<unknown>);
  read:
    | (ReadCall<Client> & ReadRules<Client, Spec, Status, Id>)
    | ((aws: Aws<Client>, id: Id) => Promise<AwsObservedState<Spec, Status, Id> | undefined>);
  update?: AwsUpdate<Client, Spec, Id>[];
  delete:
    | OperationName<Client>
    | WriteCall<Client>
    | ((aws: Aws<Client>, id: Id, deletion: AwsDeletion<Spec>) => Promise<unknown>);
  list: (ReadCall<Client> & ListRules<Client, Status>) | ((aws: Aws<Client>) => AsyncIterable<Listed>);
  /** A kind whose spec has tags gets an owner tag, unless this is `false`. */
  tags?: TagsData<Client, Id> | false;
  parent?: ParentData<Client, Spec, Id>;

  /** Whether an operation from a `writeResult` still runs. Throws `OperationFailed` if it has failed. */
  isRunning?(aws: Aws<Client>, operation: { task?: string; update?: StringMap }): Promise<boolean>;
  /** `isRunning` writes, so it is not called while the object may only observe. */
  pollWrites?: boolean;
  restore?(aws: Aws<Client>, id: Id): Promise<unknown>;
  resolveNames?(aws: Aws<Client>, spec: Partial<Spec>): Promise<Partial<Spec>>;
  defaultsIn?(aws: Aws<Client>): Partial<Spec>;
  leftoverOf?(id: Id, deletion: AwsDeletion<Spec, Status>, now: number): AwsLeftover<Spec> | undefined;
  withoutConsent?(options: StringMap): { cause: string; remedy: string } | undefined;
  recoveryWindow?(options: StringMap): number;
}

export type AnyAws = Aws<AnyClient>;
export type AnyData = ResourceData<AnyClient, SdkObject, SdkObject, StringMap>;
