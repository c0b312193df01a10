/* Defines the kinds of one of ASO's groups, from their data and from what that does not say. */

import { filterEntries } from "../../../util/json.ts";
import { armResource } from "../arm-resource.ts";
import type { ArmKindDefinition } from "../definition.ts";
import type { ArmField, ArmMembers } from "../fields.ts";
import { RESOURCE_GROUP } from "../id.ts";
import type { ArmKind } from "../kind.ts";
import { withoutSecrets } from "../secrets.ts";
import { mayTakeTags } from "../tags.ts";
import { type KindData, readGroup } from "./data.ts";
import { toFields } from "./fields.ts";
import { withRemovalRules } from "./removal.ts";
import { UNSHOWN } from "./spelling.ts";

/** Rules by the dotted path of a field. A dot also steps into the items of a list or a map, and `[]` names an item. */
export type FieldFacts = Record<string, Partial<ArmField>>;

/** What is known of a kind beyond its data. */
export interface KindFacts extends Partial<Omit<ArmKind, "service" | "kind" | "fields" | "versions">> {
  /** They override the general rules. A path that the data lacks adds a field, and needs a `type`. */
  fields?: FieldFacts;
  /** Versions that ASO has released since the data was made. */
  laterVersions?: string[];
  /** A removed field is reset only if its rules say how, and `protects` is not guessed from its path. */
  statesResets?: boolean;
}

/** Defines every kind of the group `SERVICE.azure.com`. Throws if the facts name a kind or a field that it lacks. */
export function asoKinds(service: string, facts: Record<string, KindFacts> = {}): ArmKindDefinition[] {
  const group = readGroup(service);
  const unknown = Object.keys(facts).filter((kind) => !(kind in group));
  if (unknown.length > 0) throw new Error(`The group ${service} has no kind ${unknown.join(", ")}`);
  return Object.entries(group).map(([kind, data]) => armResource(join(service, kind, data, facts[kind] ?? {})));
}

function join(service: string, kind: string, data: KindData, facts: KindFacts): ArmKind {
  const { configMaps, ...described } = data;
  const { fields: own = {}, laterVersions = [], statesResets, exports, ...stated } = facts;
  const rules = [...Object.entries(envelopeOf(data)), ...Object.entries(own)];
  const fields = rules.reduce(
    (all, [path, each]) => withRules(all, path, each, `${kind}.${path}`),
    toFields(data.fields),
  );
  return {
    ...described,
    service,
    kind,
    description: `An Azure resource of the type ${data.type}.`,
    version: data.hub,
    versions: [...data.versions, ...laterVersions],
    fields: statesResets ? fields : withRemovalRules(fields),
    untagged: !takesTags(data),
    shown: withoutSecrets,
    exports: { configMaps, ...exports },
    ...stated,
  };
}

function takesTags({ type, fields }: KindData): boolean {
  return fields.tags?.wire === undefined && (type === RESOURCE_GROUP || mayTakeTags(type));
}

/** The rules for the members that ARM defines for every type. A child has its parent's location, and may not show it. */
function envelopeOf(data: KindData): FieldFacts {
  const all: FieldFacts = {
    location: { compareAs: "location", immutable: takesTags(data), ...UNSHOWN },
    extendedLocation: { immutable: true },
    tags: takesTags(data) ? { compareAs: "tags" } : {},
  };
  return filterEntries(all, (name) => name in data.fields);
}

function withRules(members: ArmMembers, path: string, rules: Partial<ArmField>, place: string): ArmMembers {
  const [name = "", ...deeper] = path.split(".");
  const field = members[name] ?? (deeper.length === 0 && rules.type ? { type: rules.type } : undefined);
  if (field === undefined) throw new Error(`There is no field ${place}`);
  return { ...members, [name]: withinField(field, deeper, rules, place) };
}

function withinField(field: ArmField, path: string[], rules: Partial<ArmField>, place: string): ArmField {
  if (path.length === 0) return { ...withoutOverridden(field, rules), ...rules };
  const { members = {}, items } = field;
  if (items) return { ...field, items: withinField(items, path[0] === "[]" ? path.slice(1) : path, rules, place) };
  return { ...field, members: withRules(members, path.join("."), rules, place) };
}

/** A stated comparison replaces the general one, and a flag's default says what its absence means. */
function withoutOverridden({ normalize, satisfiedBy, ...field }: ArmField, rules: Partial<ArmField>): ArmField {
  return {
    ...field,
    ...(normalize && !rules.compareAs && { normalize }),
    ...(satisfiedBy && typeof rules.default !== "boolean" && { satisfiedBy }),
  };
}

/** The same rules for several fields. */
export function each(paths: string[], rules: Partial<ArmField>): FieldFacts {
  return Object.fromEntries(paths.map((path) => [path, rules]));
}
