import type { Fields } from "../../support/json.ts";
import type { ResourceType } from "../../support/object.ts";

export const text = (description: string): Fields => ({ type: "string", description });
export const object = (description: string, properties: Fields): Fields => ({
  type: "object",
  description,
  properties,
});
export const opaque = (description: string): Fields => ({
  type: "object",
  description,
  "x-kubernetes-preserve-unknown-fields": true,
});

export const CONDITIONS_SCHEMA: Fields = {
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
    },
  },
};

export const IMMUTABLE: Fields[] = [{ rule: "self == oldSelf", message: "Value is immutable once set" }];

export const READY_COLUMNS: Fields[] = [
  conditionColumn("Ready", "Ready", "status"),
  conditionColumn("Reason", "Ready", "reason"),
  { name: "Age", type: "date", jsonPath: ".metadata.creationTimestamp" },
  conditionColumn("Message", "Ready", "message"),
];

export function wrapDefinition(
  type: ResourceType,
  schema: Fields,
  columns: Fields[],
  scope: "Namespaced" | "Cluster" = "Namespaced",
): Fields {
  const { group, version, kind, plural } = type;
  const served = { name: version, served: true, storage: true, subresources: { status: {} } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { kind, listKind: `${kind}List`, plural, singular: kind.toLowerCase(), categories: ["moorline"] },
      scope,
      versions: [{ ...served, additionalPrinterColumns: columns, schema: { openAPIV3Schema: schema } }],
    },
  };
}

export function conditionColumn(name: string, type: string, member: string): Fields {
  return { name, type: "string", jsonPath: `.status.conditions[?(@.type=="${type}")].${member}` };
}
