import type { Json, JsonObject, StringMap } from "../../src/util/json.ts";
import type { World } from "../support/world.ts";

/** Once the field is removed, the cloud has no value for it. */
export const CLEARED = Symbol("cleared");
/** Once the field is removed, the cloud keeps the value that it had. */
export const LEFT = Symbol("left");
/** The CRD or the cloud refuses a spec without the field. */
export const REQUIRED = Symbol("required");

export interface Edit {
  to: Json;
  /** Other paths that must change with it. `undefined` removes one. */
  also?: JsonObject;
  /** What the cloud shows once the field is removed, or, if it protects, once its default is declared. */
  removed: Json | typeof CLEARED | typeof LEFT | typeof REQUIRED;
  /** Other paths that cannot stay without it. They are removed with it, and no longer checked. */
  removedWith?: string[];
  /** The cloud cannot go back, as with a version. */
  oneWay?: boolean;
}

/**
 * One way to use a kind. Keys are the dotted paths of leaves: a scalar, or a whole list or map. Steps take them in order.
 * The spec has plain ids; the test also gives it each of them through its reference.
 */
export interface Variant {
  spec: JsonObject;
  /** Kubernetes Secrets to create, by name. The fixture's calls take and give a secret field as its text. */
  secrets?: Record<string, StringMap>;
  /** Where the create cannot send the run's name: another unique text that it sends, such as its parent's id. */
  mark?: string;
  /** For every object of the variant. */
  annotations?: StringMap;
  edits?: Record<string, Edit>;
  /** Another value for each field that cannot change. */
  immutable?: JsonObject;
  /** Sets the owner tag of each of an example's dependencies. */
  setOwnerOfParents?(owner: string): Promise<unknown>;
}

/**
 * A resource as the SDK shows it. Members are matched to the kind's fields by name, whatever their case, and the rest are
 * ignored. So a reply can be given whole, with only what ACK renames added.
 */
export interface Live {
  arn: string | undefined;
  spec: object;
  status: object;
  /** All of them, where the kind has tags. Those in `spec` are the user's alone, which `userTags` in sdk.ts picks. */
  tags?: StringMap;
}

/**
 * What a kind's example cannot say, exported as `fixture` from fixtures/SERVICE-KIND.ts. A simple kind needs no such
 * module. Its functions call the SDK themselves, and share no code with the kind.
 */
export interface Fixture {
  /**
   * In place of an example, where a spec needs values that only code can make. Nothing is generated for these. Each puts
   * `name`, which is unique, into what the create call sends, and makes what the resource depends on.
   */
  variants?: Record<string, (name: string, world: World) => Variant | Promise<Variant>>;
  /** Tests of what is particular to the kind, by name. In the lab they run beside the steps, so each confines its faults to `name`. */
  cases?: Record<string, (name: string, world: World) => Promise<void>>;
  /** Paths in the spec that `read` cannot show. */
  writeOnly?: string[];
  /** Why a path, such as `status.validTo`, is not covered in full. It also excuses those below it. */
  excused?: StringMap;
  /** The service's operations that the kind can call, and why no step leads to them. */
  notCalled?: StringMap;
  /** Why a kind that is found by a key in its spec records no uid, which would tell a later resource of that key. */
  withoutUid?: string;
  /** Why no parent's owner tag guards a kind that takes no tags. */
  withoutParent?: string;
  /** Why the resource outlasts its object, as a finished job does. */
  undeletable?: string;
  /** The operations that are handed the whole spec. The SDK leaves out what they lack, and an update then sends it. */
  givenWholeSpec?: string[];
  /** The leaves to whose objects the cloud adds members. Only the members that a spec has are expected. */
  extended?: string[];
  /**
   * The fields that go back to their defaults when they are removed, because that opens no access, discards no data and
   * lifts no guard, or because the cloud keeps the value anyway. Grants and firewall rules are among them, as are keys
   * whose default still encrypts. An object stands for its members. Every other field that could be reset has `protects`.
   */
  harmlessResets?: string[];
  /** The adoption fields, if they are not the spec's or the status's fields of those names. */
  identify?(spec: JsonObject, status: JsonObject, world: World): StringMap;
  /**
   * Where the spec has no unique key: the status that `identify` needs, for each resource made from this spec. By default
   * the kind's own list is searched for `name`, unless the fixture has both `read` and `identify`.
   */
  search?(world: World, spec: JsonObject, name: string): Promise<JsonObject[]>;
  /**
   * Takes the adoption fields, and returns `undefined` once the resource is deleted. By default the kind's own calls read
   * it, which cannot show a wrong mapping.
   */
  read?(world: World, id: StringMap): Promise<Live | undefined>;
  /** Returns the status that `identify` needs, if any. Without it, the operator makes and releases the resource to adopt. */
  create?(world: World, spec: JsonObject): Promise<JsonObject | undefined>;
  /** For a kind without tags whose variants are code: sets the owner tag of the parent that a spec names. */
  setOwnerOfParent?(world: World, spec: JsonObject, owner: string): Promise<unknown>;
  /** Frees the name of a resource that is scheduled for deletion. */
  purge?(world: World, id: StringMap): Promise<unknown>;
  /** Of a series of versions: deletes all but the newest, which is the only one that an object adopts. */
  dropEarlierVersions?(world: World, id: StringMap): Promise<unknown>;
  /** Sets the updatable fields behind the operator's back. */
  overwrite?(world: World, id: StringMap, spec: JsonObject): Promise<unknown>;
}

export interface LoadedFixture extends Fixture, Required<Pick<Fixture, "variants" | "identify" | "read">> {
  readBy: "sdk" | "kind";
  /** Those of the example's dependencies. */
  services: string[];
}
