import { isEmpty, isJsonObject, type Json, type JsonObject } from "../util/json.ts";
import type { GroupKind } from "../util/object.ts";

export type FieldType = "string" | "integer" | "number" | "boolean" | "timestamp" | "bytes" | "object" | "list" | "map";

/**
 * The resource that a field's value names. It has an account and a region if the value includes them, as an ARN does.
 */
export interface ResourceName {
  name: string;
  account?: string;
  region?: string;
  /** The other values of its id, where the name is unique only together with them. */
  within?: string[];
}

/** A resource that this one needs, although the cloud would allow deleting it. */
export interface Dependency {
  target: GroupKind;
  /**
   * `uses`: the dependent loses data or traffic without it, as without its key, so every dependent blocks its deletion.
   * `parent`: the cloud deletes the dependent with it, so a retained dependent blocks its deletion.
   */
  relation: "uses" | "parent";
  /** Gives all spellings of a value one name: a value of the target's id, or one of its aliases. */
  parse(value: string, siblings: JsonObject): ResourceName;
  /** Names with this prefix are aliases, which are resources of another kind. */
  aliases?: { kind: GroupKind; prefix: string };
  /**
   * Data that the dependent has stored still needs the old target after the field changes, as with an encryption key.
   */
  outlastsChange?: boolean;
}

/** Another object may supply a field's value. */
export interface Reference {
  /** The field that names the object, or a list of objects if the value is a list. A sibling, or the field itself. */
  field: string;
  /** Absent where the manifest names the kind. */
  target?: GroupKind;
  /** Where the target object holds the value. A manifest that names the kind may name another path. */
  path: string;
  /**
   * The create does not wait for the reference, and the target need not be ready once it has the value. So cycles
   * converge.
   */
  afterCreate?: boolean;
  /** As `Rules.dependsOn`. */
  dependsOn?: Dependency;
  /** The value is the target's content and does not name it, so import never makes this reference. */
  copies?: boolean;
  /** The target is the resource's parent, as a resource group is. */
  container?: boolean;
}

/** What a kind states about one field. */
export interface Rules {
  /** What the cloud has when nothing is set. A field that the user removes returns to it, unless it `protects`. */
  default?: Json;
  /**
   * Resetting the field would open access, discard data or turn off a safeguard, so removing it from the spec leaves
   * the live value. A function is called only for a live value that is not the default. It also gets the whole declared
   * and observed specs, and the declared object that lacks the field. A grant or a firewall rule never protects.
   * Members inherit this, but not within a `Leaf`.
   */
  protects?: boolean | ((live: Json, declared: JsonObject, observed: JsonObject, siblings: JsonObject) => boolean);
  /**
   * The part of a protecting live value that stays on removal, such as a policy's denials without its grants. By
   * default, all of it.
   */
  keeps?(live: Json): Json;
  /** What to declare to lower the protection, if not the default. It ends the sentence "To lower it, declare". */
  loweredBy?: string;
  /**
   * For a list: the member that identifies an item. With it, `protects` also applies to the members of a declared item.
   */
  itemKey?: string;
  /**
   * For a list: by name, the live items that protect and that no wanted item replaces. They stay. `status` is the
   * observed one.
   */
  protectedItems?(wanted: Json[], live: Json[], status: JsonObject): JsonObject;
  /** For a map: the keys whose entries may protect, each with its own rules. */
  protectedEntries?: Record<string, Pick<Rules, "protects" | "default" | "loweredBy">>;
  /**
   * What omitting the field means. By default it is left alone, or reset to `default` once if the user removes it.
   * - `enforce`: it is kept at its default, though it was never declared;
   * - `enforce-if-created`: the same, but only on a resource that we created;
   * - `clear`: it has no default value, and the cloud resets it when a write leaves it out. Members inherit this;
   * - `late-init`: the cloud generates a value and keeps it, so that value is written to the spec once.
   */
  whenOmitted?: "enforce" | "enforce-if-created" | "clear" | "late-init";
  /** The cloud cannot change it, so a difference is terminal. Members inherit this. */
  immutable?: boolean;
  /** The API server refuses to edit it. */
  immutableInCrd?: boolean;
  /**
   * The spec names a Secret's key, or for a map a whole Secret. The value cannot be read back, and is sent when the
   * Secret changes.
   */
  secret?: boolean;
  /**
   * No read returns the field. Members inherit this.
   * - `true`: it is sent whenever it changes, which a digest in status shows;
   * - `request-only`: it steers a call and is no property of the resource, so it is never compared.
   */
  writeOnly?: boolean | "request-only";
  /** For a write-only field: the field in which reads show its digest, and how to compute that digest. */
  digest?: { path: string; of(value: Json): string };
  /** For a write-only field: true if the create call cannot carry the value, so an update must send it. */
  sentAfterCreate?(spec: JsonObject): boolean;
  /**
   * The field, or those of its values that the function picks, often holds secrets. A live value is shown only if the
   * manifest has it too, and adoption and import leave the field out. Members inherit this.
   */
  sensitive?: boolean | ((value: Json) => boolean);
  /**
   * Other objects' references read the value from status, so it is never replaced by a digest there, however large it
   * is.
   */
  neverAbridged?: boolean;
  /** Something else moves the value, as an autoscaler does a count. So adoption and import leave it out of the spec. */
  volatile?: boolean;
  /** An object whose presence has meaning even if it is empty. An object without members is always one. */
  marker?: boolean;
  /** An object that has exactly one of its members, so that it is managed as one value. */
  union?: boolean;
  /** The field can block deletion, so it is still written while the object is being deleted. */
  deletionProtection?: boolean;
  /** The field takes any JSON, or any object if that is its type. */
  open?: boolean;
  /** An empty string is a value to send. In any other field it counts as absent. */
  emptyIsValue?: boolean;
  /** A string that holds a number or a boolean, which may come unquoted. */
  stringOf?: "number" | "boolean";
  /** A list whose order and repeats mean nothing. */
  unordered?: boolean;
  reference?: Reference;
  /** The value names a resource that this one needs, whether or not a reference supplies it. */
  dependsOn?: Dependency;
  /** The sibling field that may name a ConfigMap's key to supply the value. */
  fromConfig?: string;
  /**
   * For a status field: it shows the time of our last update, which the cloud does not record. A read gives the first
   * value.
   */
  stampedOnWrite?: boolean;
  /**
   * For a status field that only a write's reply has: it is kept until the next such reply, while the status field of
   * this name stays the same. With `true`, it depends on no other field.
   */
  issuedWith?: string | true;
  /** Maps all spellings of one meaning to one value. Must take any value of the field's type. */
  normalize?(value: Json): Json;
  /** Whether the cloud's value is what was declared, with whatever the cloud adds to it. */
  satisfiedBy?(declared: Json, observed: Json): boolean;
  /**
   * Whether the cloud may have rewritten the declared value to this one, by a mapping that only it knows. The declared
   * value is then written once, and what the cloud shows within the kind's lag stands for it until either changes. An
   * outside edit in that time passes too, so accept only what the mapping can yield.
   */
  mayBecome?(declared: Json, observed: Json): boolean;
  /** With this declared value the cloud validates a write after accepting it. Returns a sentence on what it discards. */
  mayDiscard?(value: Json): string | undefined;
  /** Says what is wrong with a declared value, as the rest of a sentence that starts with its path. */
  validate?(value: Json): string | undefined;
  /** Returns why the cloud ignores the declared value here, if it does. A difference is then only a warning. */
  ignoreWhen?(desired: JsonObject, observed: JsonObject): string | undefined;
}

export interface Field extends Rules {
  type: FieldType;
  description?: string;
  required?: boolean;
  /** The members of an object. */
  members?: Members;
  /** The items of a list, or the values of a map. */
  items?: Field;
}

export type Members = Record<string, Field>;

/** The unit that is managed, compared and reported: a scalar, a whole list or map, or an object that `isWhole`. */
export interface Leaf {
  path: string;
  field: Field;
}

const knownLeaves = new WeakMap<Members, Leaf[]>();

export function leavesOf(members: Members): Leaf[] {
  const leaves = knownLeaves.get(members) ?? collectLeaves(members, "", {});
  knownLeaves.set(members, leaves);
  return leaves;
}

function collectLeaves(members: Members, prefix: string, inherited: Rules): Leaf[] {
  return Object.entries(members).flatMap(([name, own]) => {
    const field = { ...inherited, ...own };
    if (field.members === undefined || isWhole(field))
      return [
        {
          path: prefix + name,
          field: isMarker(field) ? { ...field, whenOmitted: field.whenOmitted ?? "clear" } : field,
        },
      ];
    const { immutable, writeOnly, protects, loweredBy, sensitive } = field;
    const whenOmitted = field.whenOmitted === "clear" ? field.whenOmitted : undefined;
    const passedOn = { immutable, whenOmitted, writeOnly, protects, loweredBy, sensitive };
    return collectLeaves(field.members, `${prefix}${name}.`, passedOn);
  });
}

export function isMarker({ marker, members }: Field): boolean {
  return marker ?? (members !== undefined && Object.keys(members).length === 0);
}

/**
 * Whether the field is an object of alternatives, such as `{allow: {}}` or `{block: {}}`, each chosen by its presence.
 */
export function isChoice({ members = {}, union }: Field): boolean {
  const alternatives = Object.values(members);
  return (
    union || (alternatives.some(isMarker) && alternatives.every((alternative) => alternative.members !== undefined))
  );
}

/** Whether an object is one value, whose members are not managed separately. */
export function isWhole(field: Field): boolean {
  return field.normalize !== undefined || isMarker(field) || isChoice(field);
}

/** Like `isEmpty`, but a marker or a choice counts as a value even if it is empty. */
export function isUnset(field: Field, value: Json | undefined): boolean {
  if (typeof value !== "object" || value === null) return isEmpty(value);
  if (isMarker(field)) return false;
  if (isChoice(field)) return !Object.values(value).some((member) => isJsonObject(member) || !isEmpty(member));
  return Object.entries(value).every(([name, member]) => {
    const inner = field.items ?? field.members?.[name];
    return inner ? isUnset(inner, member) : isEmpty(member);
  });
}

/** Whether the field is write-only, so that only the record of what was sent can show a change. */
export function isUnreadable(field: Field): boolean {
  return field.secret === true || field.writeOnly === true || isSecretList(field);
}

function isSecretList({ type, items }: Field): boolean {
  return type === "list" && items?.secret === true;
}

export function defaultOf(field: Field): Json | undefined {
  if (field.default !== undefined) return field.default;
  if (field.type === "list") return [];
  return field.type === "map" ? {} : undefined;
}

/** Whether the cloud has something to go back to when the user removes the field. */
export function isResettable(field: Field): boolean {
  if (field.immutable || field.writeOnly || isSecretList(field)) return false;
  return defaultOf(field) !== undefined || field.whenOmitted === "clear";
}

/** The top-level field that a path lies in. */
export function rootOf(path: string): string {
  return path.split(".", 1)[0] ?? path;
}

/** Every reference that the fields allow, at any depth. */
export function referencesIn(members: Members): Reference[] {
  return Object.values(members).flatMap((field) => [
    ...[field, field.items].flatMap((each) => each?.reference ?? []),
    ...referencesIn(field.members ?? field.items?.members ?? {}),
  ]);
}
