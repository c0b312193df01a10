import type { FieldType } from "../../kind/field.ts";
import type { JsonObject } from "../../util/json.ts";
import type { ResourceType } from "../../util/object.ts";

export const text = (description: string): JsonObject => ({ type: "string", description });
export const object = (description: string, properties: JsonObject): JsonObject => ({
  type: "object",
  description,
  properties,
});
export const opaque = (description: string): JsonObject => ({
  type: "object",
  description,
  "x-kubernetes-preserve-unknown-fields": true,
});

export interface CrdOptions {
  /** Defaults `status.observedGeneration` to -1, so that kstatus does not report a new object as ready. */
  pendingStatus: boolean;
}

export function scalarSchema(type: FieldType): JsonObject {
  if (type === "timestamp") return { type: "string", format: "date-time" };
  if (type === "bytes") return { type: "string", format: "byte" };
  return type === "integer" ? { type, format: "int64" } : { type };
}

/** The status of a kind that has a cloud resource. */
export function statusSchema({ pendingStatus }: CrdOptions, properties: JsonObject): JsonObject {
  return {
    ...object("What was last seen of the resource.", {
      ...properties,
      observed: opaque("The live values that were last read, in the spec's shape."),
      moorline: opaque("Moorline's own records, among them a copy of the claim annotation."),
      observedGeneration: { ...scalarSchema("integer"), description: "The generation that status describes." },
    }),
    default: pendingStatus ? { observedGeneration: -1 } : undefined,
  };
}

export const conditionsSchema = (further: JsonObject = {}): JsonObject => ({
  type: "array",
  description: "Where the object stands; Ready gives the cause and the remedy.",
  items: {
    type: "object",
    required: ["type", "status"],
    properties: {
      type: text("What the condition is about."),
      status: text("True, False or Unknown."),
      reason: text("Why it has this status."),
      message: text("Details, for people."),
      observedGeneration: { type: "integer", format: "int64", description: "The generation that it describes." },
      lastTransitionTime: { ...text("When it last changed."), format: "date-time" },
      ...further,
    },
  },
});

export const IMMUTABLE: JsonObject[] = [{ rule: "self == oldSelf", message: "Value is immutable once set" }];

export const READY_COLUMNS: JsonObject[] = [
  conditionColumn("Ready", "Ready", "status"),
  conditionColumn("Reason", "Ready", "reason"),
  { name: "Age", type: "date", jsonPath: ".metadata.creationTimestamp" },
  conditionColumn("Message", "Ready", "message"),
];

export interface Wrapping {
  scope?: "Namespaced" | "Cluster";
  categories?: string[];
  shortNames?: string[];
  /** For a kind with several versions, between which nothing is converted. */
  versions?: { served: string[]; stored: string; overridesOf?(version: string): JsonObject };
}

export function wrapCrd(
  type: ResourceType,
  schema: JsonObject,
  columns: JsonObject[],
  wrapping: Wrapping = {},
): JsonObject {
  const { group, version, kind, plural } = type;
  const { scope = "Namespaced", categories = [], versions = { served: [version], stored: version } } = wrapping;
  const names = { kind, listKind: `${kind}List`, plural, singular: kind.toLowerCase() };
  const versionOf = (name: string): JsonObject => ({
    name,
    served: true,
    storage: name === versions.stored,
    subresources: { status: {} },
    additionalPrinterColumns: columns,
    schema: { openAPIV3Schema: schema },
    ...wrapping.versions?.overridesOf?.(name),
  });
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { ...names, shortNames: wrapping.shortNames, categories: ["moorline", ...categories] },
      scope,
      // Explicit, so that applying this CRD over ASO's removes ASO's conversion webhook.
      conversion: wrapping.versions && { strategy: "None" },
      versions: versions.served.map(versionOf),
    },
  };
}

export function conditionColumn(name: string, type: string, member: string): JsonObject {
  return { name, type: "string", jsonPath: `.status.conditions[?(@.type=="${type}")].${member}` };
}
