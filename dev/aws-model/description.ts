/*
 * What the SDK's model does not say of a service. A file in services/, named as the SDK's package is, exports it as its
 * default. Write it from AWS's API reference, and never from the kind, which it is there to check.
 *
 * A resource is one flat object, its item, under the SDK's member names. A create stores its request's members, and an
 * update lays its own over them. A reply gets each member of its output that the item has, in any letter case. A member
 * of the output that wraps the resource, or lists such resources, is filled in the same way.
 */
import type { SdkObject } from "../../src/clouds/aws/mapping.ts";

/**
 * `put` creates or updates. `list` gives all resources that match the members of its request; if it is a `Describe`
 * call that names one, it fails when there is none.
 */
export type Verb = "create" | "put" | "read" | "list" | "update" | "delete";

/** A hook annotates its parameters with the SDK's types, and may throw a `Refusal`. */
export interface Hooks {
  /** Returns members to lay over the item, after those of the request. `before` is the item as it was. */
  store?(item: object, input: object, before: object): object | undefined;
  /** Returns members to lay over the item for one reply. */
  show?(item: object, input: object): object | undefined;
}

export interface OperationDescription extends Hooks {
  verb: Verb;
  /** These are added to the resource's. */
  aliases?: Record<string, string>;
  /** An update resets each member of its input that it is not sent, but for the `filters`. */
  replaces?: boolean;
  /** An update takes effect at once, in any state, and needs no revision. */
  immediate?: boolean;
  /** A read or a list that finds nothing answers with nothing, and no error. */
  emptyIfAbsent?: boolean;
}

/** A passing state lasts until one reply has shown it. Meanwhile updates and deletes are refused. */
export interface States {
  /** The item's member. A dot steps into an object. */
  at: string;
  creating?: string;
  ready: string;
  updating?: string;
  deleting?: string;
  /** Reads go on showing a deleted resource in this state. */
  deleted?: string;
}

/** The codes for a resource that does not exist, that exists already, and that is in a passing state. */
export type ErrorCodes = Record<"absent" | "exists" | "busy", string>;

export interface ResourceDescription extends Hooks {
  /** The members that name one resource, its parents' first. A request may also give the ARN in place of the last. */
  key: string[];
  /**
   * The members that a create fills unless it is sent them, in order. In a string, `{id}` stands for a new id and
   * `{Member}` for that member. `arn:RESOURCE` becomes a whole ARN, and `{now}` the time. A request may name the resource
   * by any of them that has a new id or an ARN.
   */
  generated?: Record<string, string>;
  /** Further members that no two resources under one parent share, such as a name beside an assigned id. */
  unique?: string[];
  /** Further members by which a list selects, if its request has them. */
  filters?: string[];
  /** Other names that requests and replies have for the item's members, as in `{ Identifier: "Id" }`. */
  aliases?: Record<string, string>;
  /** What AWS gives a member that the create lacks. */
  defaults?: SdkObject;
  states?: States;
  /** A member that changes with every write, and the member in which an update or a delete must send it back. */
  revision?: { shown: string; sent: string };
  /** The create's member for an idempotency token, if the model does not mark it as one. */
  token?: string;
  errors?: Partial<ErrorCodes>;
  /** The message for a resource that does not exist, where the code is a general one. */
  notFound?: string;
  /**
   * For the resource `Thing`, the API's `CreateThing`, `DescribeThing`, `GetThing`, `UpdateThing`, `ModifyThing`,
   * `DeleteThing`, `DescribeThings` and `ListThings` need no entry. Nor do the usual calls for tags.
   */
  operations?: Record<string, Verb | OperationDescription>;
}

export interface ServiceDescription {
  /** The service's name in ARNs, if it is not the signing name. */
  arnService?: string;
  /** Its ARNs have no region. */
  global?: boolean;
  /** By default `ResourceNotFoundException`, and `ConflictException` for the others. Each must be in the model. */
  errors?: Partial<ErrorCodes>;
  /** The HTTP status of each error that the API reference lists and the model lacks, as most of S3's. */
  unmodelledErrors?: Record<string, number>;
  resources: Record<string, ResourceDescription>;
}

/** An error of the API, under the name that the SDK has for it. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** A request that AWS would refuse or that would do harm, whatever the manifest says. It fails the test. */
export class Violation extends Error {}
