import type { Field, Rules } from "../../kind/field.ts";
import { ignoreCase } from "../../kind/normalize.ts";
import { type Json, type JsonObject, mapValues } from "../../util/json.ts";

/**
 * How Azure may respell a value. `word` ignores letter case, and `location` also spaces. `labels` ignores the case of a
 * map's keys, and `tags` also the owner tag.
 */
export const COMPARISONS = ["word", "location", "labels", "tags"] as const;

export type Comparison = (typeof COMPARISONS)[number];

export interface Codec {
  toWire(value: Json): Json;
  fromWire(value: Json): Json;
}

/** What an ARM kind may state about a field, in addition to the engine's rules. */
export interface ArmRules extends Rules {
  required?: boolean;
  /** The field's dotted path in the enclosing ARM object. By default its name. */
  wire?: string;
  /** The first api-version that has the field. By default the kind's oldest. */
  since?: string;
  /** The later api-versions that lack the field. */
  missingFrom?: string[];
  /** The first api-version that has the field's `fromConfig` sibling. By default `since`. */
  fromConfigSince?: string;
  /** The reference may also be a `wellKnownName`, which the kind's `resolveNames` turns into an id. */
  byName?: boolean;
  /**
   * The field is one of several alternatives, of which a manifest has one. Its value is the whole enclosing ARM object,
   * whose member `key` then has this `value`.
   */
  variant?: { key: string; value: string };
  /**
   * For a list of objects: Azure or another object may add items, which are told by their member `key`. An item that the
   * spec lacks is no difference, and a PUT keeps it. With `values`, that holds only for the items with those keys.
   */
  extendedBy?: { key: string; values?: string[] };
  /**
   * The paths in the spec of the fields that this one's live value would contradict. An update that gives one of them a
   * new value leaves this field out, unless it is declared. It has no effect within a list or a map.
   */
  supersededBy?: string[];
  /**
   * Whether Azure would refuse the live value beside what the spec declares, as it does an autoscaler's limits once
   * that is off. Unless the field is declared, an update then leaves it out.
   */
  leftOutWhen?(declared: JsonObject, observed: JsonObject): boolean;
  /** Chooses a built-in `normalize`. */
  compareAs?: Comparison;
  /** The object is managed, sent and reset as one value, and not member by member. */
  atomic?: boolean;
  /** The spec has a list of `{reference}`, and ARM a map from each id to `{}`, as for user-assigned identities. */
  identityMap?: boolean;
  /** Converts a value that ARM shapes differently from the spec. It replaces the mapping of members or items. */
  codec?: Codec;
}

export interface ArmField extends Field, ArmRules {
  members?: ArmMembers;
  items?: ArmField;
}

export type ArmMembers = Record<string, ArmField>;

export const lowerCase = ignoreCase;

/** A string whose letter case matters. */
export function text(description: string, rules?: ArmRules): ArmField {
  return { type: "string", description, ...rules };
}

/** A name, id or enumerated value, which Azure may return in another case. */
export function word(description: string, rules?: ArmRules): ArmField {
  return text(description, { compareAs: "word", ...rules });
}

export function flag(description: string, rules?: ArmRules): ArmField {
  return { type: "boolean", description, ...rules };
}

export function integer(description: string, rules?: ArmRules): ArmField {
  return { type: "integer", description, ...rules };
}

/** The order of the items is ignored, unless the rules say `unordered: false`. */
export function list(description: string, items: ArmField, rules?: ArmRules): ArmField {
  return { type: "list", description, items, unordered: true, ...rules };
}

export function object(description: string, members: ArmMembers, rules?: ArmRules): ArmField {
  return { type: "object", description, members, ...rules };
}

/** A map of strings whose keys are compared without case, such as tags or metadata. */
export function labels(description: string, rules?: ArmRules): ArmField {
  return { type: "map", description, items: { type: "string" }, compareAs: "labels", ...rules };
}

export function normalizeLocation(value: Json): string {
  return lowerCase(value).replaceAll(" ", "");
}

export function location(rules?: ArmRules): ArmField {
  return text("The Azure region that it is in.", { compareAs: "location", immutable: true, ...rules });
}

/** A kind that has this as its field `tags` gets the owner tag. */
export function tags(): ArmField {
  return labels("Its tags.", { compareAs: "tags" });
}

/** An ARM id, which the manifest gives as `{group, kind, name}` or `{armId}`. */
export function reference(name: string, description: string, rules?: ArmRules): ArmMembers {
  return { [name]: word(description, { wire: "id", reference: { field: name, path: "status.id" }, ...rules }) };
}

/** A field whose value may also come from a ConfigMap, through the sibling field `NAMEFromConfig`. */
export function configurable(name: string, field: ArmField, sibling: Pick<ArmRules, "since"> = {}): ArmMembers {
  return { [name]: { ...field, fromConfig: `${name}FromConfig`, fromConfigSince: sibling.since } };
}

/** Fields that ARM has under `properties`, and that the spec has one level higher. */
export function inProperties(members: ArmMembers): ArmMembers {
  return mapValues(members, (field, name) => ({ ...field, wire: `properties.${field.wire ?? name}` }));
}
