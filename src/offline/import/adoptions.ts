import { type Site, sitesIn } from "../../engine/resolve/references.ts";
import { meaningOf } from "../../kind/compare.ts";
import type { Field, Reference } from "../../kind/field.ts";
import { apiVersionOf } from "../../kube/types.ts";
import { canonical, getPath, type Json, type JsonObject } from "../../util/json.ts";
import { ensure } from "../../util/memo.ts";
import { kindKey } from "../../util/object.ts";
import { digest } from "../../util/text.ts";
import type { Imported } from "./importer.ts";

/** The limit of a label value. Tools put object names into labels. */
const MAX_NAME = 63;
const HASH_LENGTH = 8;

export interface Named extends Imported {
  name: string;
}

/**
 * Gives each resource a valid object name that is unique within its kind, and does not depend on the order of the
 * resources.
 */
export function nameAll(resources: Imported[]): Named[] {
  const slotOf = ({ registered, label }: Imported, exact: boolean): string =>
    `${kindKey(registered.kind)} ${exact ? `=${label}` : slugOf(label)}`;
  const counts = new Map<string, number>();
  for (const slot of resources.flatMap((resource) => [slotOf(resource, false), slotOf(resource, true)]))
    counts.set(slot, (counts.get(slot) ?? 0) + 1);
  return resources.map((resource) => {
    const slug = slugOf(resource.label);
    const isAlone = counts.get(slotOf(resource, slug === resource.label)) === 1;
    if (isAlone && slug !== "" && slug.length <= MAX_NAME) return { ...resource, name: slug };
    const stem = slugOf(slug.slice(0, MAX_NAME - HASH_LENGTH - 1)) || resource.registered.kind.kind.toLowerCase();
    return { ...resource, name: `${stem}-${digest(canonical(distinguishing(resource))).slice(0, HASH_LENGTH)}` };
  });
}

/** Resources of different types may have one identifier. */
function distinguishing({ registered, fields, spec }: Imported): JsonObject {
  return registered.kind.anyType ? { ...fields, type: spec.type } : fields;
}

function slugOf(label: string): string {
  return label
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
}

/** Writes the manifests that adopt a set of resources, joined by references. */
export class Adoptions {
  private readonly indexes = new Map<Field, Map<string, Named | undefined>>();
  private readonly specs: Map<Named, JsonObject>;
  /** The objects that each object will wait for. */
  private readonly awaited = new Map<Named, Named[]>();

  constructor(
    private readonly resources: Named[],
    private readonly options: { namespace?: string; retain: boolean },
  ) {
    this.specs = new Map(resources.map((resource) => [resource, structuredClone(resource.spec)]));
    // Owners first, so that a cycle is broken at another reference.
    for (const container of [true, false]) {
      for (const [resource, spec] of this.specs) {
        const sites = sitesIn(resource.registered.kind.fields, spec);
        for (const site of sites)
          if (Boolean(site.field.reference?.container) === container) this.refer(resource, site);
      }
    }
  }

  manifestOf(resource: Named): JsonObject {
    const { registered, name, fields, region } = resource;
    const { kind, provider } = registered;
    const adoption = { spec: this.specs.get(resource) ?? resource.spec, fields, region, retain: this.options.retain };
    const { version, annotations, spec } = provider.dialect.manifestOf(kind, adoption);
    const metadata = { name, namespace: this.options.namespace, annotations };
    return { apiVersion: apiVersionOf({ ...kind, version }), kind: kind.kind, metadata, spec };
  }

  /**
   * Replaces a value by a reference to another imported resource, unless objects would then wait for each other. A list
   * is replaced only if every item has such a target.
   */
  private refer(resource: Named, { parent, name, field }: Site): void {
    const [{ reference }, value] = [field, parent[name]];
    if (!reference || reference.copies || value === undefined) return;
    const values = Array.isArray(value) ? value : [value];
    const targets = values.flatMap((each) => this.indexOf(field, reference).get(keyOf(field, each)) ?? []);
    if (targets.length < values.length) return;
    if (!reference.afterCreate) {
      if (this.awaitedBy(targets).has(resource)) return;
      ensure(this.awaited, resource, () => []).push(...targets);
    }
    const links = targets.map(({ registered: { kind }, name }) => ({
      from: { ...(!reference.target && { group: kind.group, kind: kind.kind }), name },
    }));
    delete parent[name];
    parent[reference.field] = Array.isArray(value) ? links : links[0];
  }

  /** These objects, and all that they wait for, however indirectly. */
  private awaitedBy(objects: Named[]): Set<Named> {
    const reached = new Set(objects);
    for (const each of reached) for (const target of this.awaited.get(each) ?? []) reached.add(target);
    return reached;
  }

  /**
   * Indexes the possible targets of the field's reference by their normalized value. A value that several share maps to
   * `undefined`.
   */
  private indexOf(field: Field, { target, path }: Reference): Map<string, Named | undefined> {
    return ensure(this.indexes, field, () => {
      const index = new Map<string, Named | undefined>();
      for (const resource of this.resources) {
        const value =
          !target || kindKey(target) === kindKey(resource.registered.kind) ? getPath(resource.live, path) : undefined;
        if (value !== undefined) index.set(keyOf(field, value), index.has(keyOf(field, value)) ? undefined : resource);
      }
      return index;
    });
  }
}

function keyOf(field: Field, value: Json): string {
  return canonical(meaningOf(field, field.type === "list" ? [value] : value));
}
