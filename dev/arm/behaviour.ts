import { getPath, type Json, type JsonObject } from "../../src/util/json.ts";
import type { Place, Store } from "./store.ts";

/** How a write is answered: its status, and how the client learns of its end if that is later. */
export interface Style {
  status: number;
  polling?: "operation" | "location" | "both" | "state";
  /** The seconds that Azure asks a client to wait. */
  retryAfter?: number;
  /** The provisioning state meanwhile. */
  state?: string;
  /** What `Azure-AsyncOperation` answers meanwhile, if not a bare InProgress. */
  progress?: { status?: string; retryAfter?: number };
  /** A failure leaves no resource. */
  discards?: boolean;
}

export interface Write {
  place: Place;
  apiVersion: string;
  /** What is there already. */
  before: JsonObject | undefined;
  store: Store;
}

/** What sets one resource type apart. A type with none of this stores what it is sent. */
export interface Behaviour {
  create?: Style;
  update?: Style;
  /** An update that changes only tags. Unless it is held, it is over at once, though it names an operation. */
  retag?: Style;
  /** `false` if it has no DELETE. */
  delete?: Style | false;
  /** A DELETE answers with what it removed. */
  returnsDeleted?: boolean;
  /** A create's `Location` is the resource's own id. */
  locatesItself?: boolean;
  notFound?: string;
  /** It has no provisioning state. */
  stateless?: boolean;
  /** It has an etag, shares one with its children, and they take one write at a time. */
  network?: boolean;
  /** Members of `properties` that hold child resources. A PUT that leaves one out deletes them. */
  children?: string[];
  /** A PUT leaves what it does not mention. */
  merges?: boolean;
  /** Dotted paths that cannot change. */
  immutable?: string[];
  /** The first api-version of members of `properties`. */
  since?: Record<string, string>;
  defaults?(write: Write): JsonObject;
  /** What Azure makes of a body. It may throw a `Refusal`. */
  finish?(body: JsonObject, write: Write): JsonObject;
  /** Adds to a stored body what follows from its state and etag. */
  show?(body: JsonObject): JsonObject;
  /** The ids of resources that come into being with it. */
  brings?(id: string): string[];
  /** A resource beside it that comes and goes with it, and names it in `managedBy`. */
  manages?(body: JsonObject): JsonObject;
  /** What its deletion leaves behind. */
  leaves?(body: JsonObject, place: Place): [id: string, body: JsonObject];
  /** The body of a PUT's answer, if not the resource. */
  answer?(body: JsonObject, sent: JsonObject): JsonObject;
}

export const CREATED_AT = "2001-02-03T04:05:06Z";

let creations = 0;

/** The time at this path, which a resource keeps for life. Each new resource gets a later second than the last. */
export function creationTimeAt(path: string, { before = {} }: Write): Json {
  return getPath(before, path) ?? new Date(Date.parse(CREATED_AT) + 1000 * ++creations).toISOString();
}
