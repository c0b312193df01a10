import type { FieldData, KindData } from "../../src/clouds/azure/aso/data.ts";
import { apiVersionOf } from "../../src/clouds/azure/versions.ts";
import { filterEntries, type StringMap } from "../../src/util/json.ts";
import { type DescribedKind, type DescribedShape, type Shapes, shapeOf } from "./described.ts";
import { fieldsAt, fieldsOf, joinFields, type Versioned } from "./spec.ts";
import { joinStatusShapes, statusShapeOf } from "./status.ts";

/** The data of one kind. It keeps the versions of the `earlier` data that the description no longer has. */
export function kindDataOf(name: string, kind: DescribedKind, shapes: Shapes, earlier?: KindData): KindData {
  const { plural, type, scope, owner, verbs, versions, categories = [] } = kind;
  const shape = (reference: string): DescribedShape => shapeOf(shapes, reference) ?? { fields: {} };
  const specs = new Map(versions.map(({ api, spec }) => [api, fieldsOf(shapes, shape(spec))]));
  const dropped = (earlier?.versions ?? []).map(apiVersionOf).filter((api) => !specs.has(api));
  for (const api of dropped) specs.set(api, fieldsAt(earlier?.fields ?? {}, api));
  const inOrder: Versioned<Record<string, FieldData>>[] = [...specs].sort(([one], [other]) => (one < other ? -1 : 1));
  const statuses = versions.map(({ status }) => statusShapeOf(shapes, shape(status)));
  const names = new Set([...(earlier?.versions ?? []), ...versions.flatMap((version) => version.names)]);
  return {
    plural,
    category: categories.find((category) => category !== "azure"),
    type,
    owner: scope === "tenant" ? scope : (owner ?? undefined),
    versions: [...names].sort(),
    hub: kind.storageVersion.replace(/storage$/, ""),
    fixedName: kind.fixedName ?? versions.at(-1)?.fixedName,
    nameFromConfig: versions.some(({ spec }) => "azureNameFromConfig" in shape(spec).fields) || undefined,
    undeletable: !verbs.includes("DELETE") || undefined,
    headOnly: !verbs.includes("GET") || undefined,
    configMaps: configMapsOf(kind, earlier),
    fields: joinFields(inOrder, name),
    status: statuses.reduce(joinStatusShapes, dropped.length > 0 ? (earlier?.status ?? {}) : {}),
  };
}

function configMapsOf(kind: DescribedKind, earlier: KindData | undefined): StringMap | undefined {
  const all = Object.assign({}, earlier?.configMaps, kind.configMaps, ...kind.versions.map((each) => each.configMaps));
  const paths = filterEntries<string>(all, (_name, path) => path !== null);
  return Object.keys(paths).length > 0 ? paths : undefined;
}
