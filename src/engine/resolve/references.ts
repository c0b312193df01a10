import { type Dependency, type Field, isWhole, type Members, type Reference } from "../../kind/field.ts";
import { asJsonObject, isEmpty, isJsonObject, type Json, type JsonObject, nonEmptyString } from "../../util/json.ts";
import type { ObjectName } from "../../util/object.ts";
import type { ManagedObject } from "../managed-object.ts";
import type { ClusterView } from "../ports.ts";

/** One field within one object of a spec. */
export interface Site {
  /** The object that has the field as a member. */
  parent: JsonObject;
  name: string;
  field: Field;
  /** The path of the `Leaf` that is, or contains, the field. */
  leaf: string;
}

export interface ReferenceSite extends Site {
  reference: Reference;
  /** A name is empty if the user gave none. */
  targets: ObjectName[];
}

/** The fields that a spec declares, outright or by a reference or a ConfigMap, at any depth. */
export function sitesIn(members: Members, parent: JsonObject, prefix = "", leaf?: string): Site[] {
  return declaredIn(members, parent).flatMap((name) => {
    const [field, value] = [members[name] as Field, parent[name]];
    const site = { parent, name, field, leaf: leaf ?? prefix + name };
    if (field.members && isJsonObject(value))
      return [site, ...sitesIn(field.members, value, `${prefix}${name}.`, isWhole(field) ? site.leaf : leaf)];
    return [site, ...sitesInItems(site)];
  });
}

/** An item that is itself a reference or a secret is a site whose parent is the list or the map. */
function sitesInItems({ parent, name, field: { items }, leaf }: Site): Site[] {
  const entries = parent[name];
  if (items === undefined || typeof entries !== "object" || entries === null) return [];
  const { members, reference } = items;
  if (members) return Object.values(entries).flatMap((item) => sitesIn(members, asJsonObject(item), "", leaf));
  if (reference === undefined && !items.secret) return [];
  return Object.keys(entries).map((key) => ({
    parent: entries as JsonObject,
    name: key,
    field: { ...items, reference: reference && { ...reference, field: key } },
    leaf,
  }));
}

function declaredIn(members: Members, parent: JsonObject): string[] {
  return Object.keys(members).filter((name) => {
    const { reference, fromConfig = name } = members[name] as Field;
    return name in parent || fromConfig in parent || (reference !== undefined && reference.field in parent);
  });
}

/** The references that a spec makes. An empty list of references yields to the plain field. */
export function referenceSites(members: Members, spec: JsonObject, namespace: string): ReferenceSite[] {
  return sitesIn(members, spec).flatMap((site) => {
    const { reference } = site.field;
    const declared = reference && site.parent[reference.field];
    if (!reference || declared === undefined || declared === null) return [];
    // In ASO's kinds the reference is the field itself, which may also hold a literal value.
    if (reference.field === site.name && !isJsonObject(declared)) return [];
    if (isEmpty(declared) && site.parent[site.name] !== undefined) return [];
    const wrappers = Array.isArray(declared) ? declared : [declared];
    const targets = wrappers.map((wrapper) => targetOf(reference, wrapper, namespace));
    const path = reference.target ? undefined : nonEmptyString(asJsonObject(asJsonObject(declared).from).path);
    return [{ ...site, reference: path ? { ...reference, path } : reference, targets }];
  });
}

function targetOf(reference: Reference, wrapper: Json, namespace: string): ObjectName {
  const from = asJsonObject(asJsonObject(wrapper).from);
  const kind = reference.target ?? { group: nonEmptyString(from.group) ?? "", kind: nonEmptyString(from.kind) ?? "" };
  return { ...kind, namespace: nonEmptyString(from.namespace) ?? namespace, name: nonEmptyString(from.name) ?? "" };
}

export interface Link {
  target: ObjectName;
  isParent: boolean;
  dependency?: Dependency;
}

/** The objects that a spec refers to, in any namespace. */
export function linksOf(members: Members, spec: JsonObject, namespace: string): Link[] {
  return referenceSites(members, spec, namespace)
    .flatMap(({ targets, field, reference: { container = false } }) =>
      targets.map((target) => ({ target, isParent: container, dependency: dependencyOf(field) })),
    )
    .filter(({ target }) => target.name !== "");
}

export function dependencyOf({ dependsOn, reference }: Field): Dependency | undefined {
  return dependsOn ?? reference?.dependsOn;
}

/** Whether the object's spec may name objects of this namespace. */
export async function mayReach(
  { namespace, settings }: ManagedObject,
  other: string,
  cluster: Pick<ClusterView, "isShared">,
): Promise<boolean> {
  return other === namespace || settings.crossNamespace || cluster.isShared(other, namespace);
}
