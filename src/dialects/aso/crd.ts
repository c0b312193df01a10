import { asJsonObject, isJsonObject, type JsonObject, mapValues } from "../../util/json.ts";
import {
  type CrdOptions,
  conditionColumn,
  conditionsSchema,
  object,
  opaque,
  scalarSchema,
  statusSchema,
  text,
  wrapCrd,
} from "../common/schema.ts";
import type { AsoField, AsoKind } from "./kind.ts";
import { operatorSpecSchema } from "./operator-spec.ts";
import { PROPERTY_BAG } from "./spec.ts";
import { isGenerated, servedVersions, storageVersion } from "./versions.ts";

const STRING = { type: "string" };

const COLUMNS = [
  conditionColumn("Ready", "Ready", "status"),
  conditionColumn("Severity", "Ready", "severity"),
  conditionColumn("Reason", "Ready", "reason"),
  conditionColumn("Message", "Ready", "message"),
];

/**
 * The CustomResourceDefinition of a kind. All versions have one schema, the union of ASO's, so none needs converting.
 */
export function crdOf(kind: AsoKind, options: CrdOptions): JsonObject {
  const status = statusSchema(options, {
    id: text("The resource's ARM id."),
    conditions: conditionsSchema({ severity: text("Info while working, Warning while retrying, Error once stopped.") }),
  });
  const schema = object(kind.description, {
    spec: specSchema(kind),
    status: { ...status, "x-kubernetes-preserve-unknown-fields": true },
  });
  return wrapCrd(kind, schema, COLUMNS, {
    categories: ["azure", kind.service],
    versions: { served: servedVersions(kind), stored: storageVersion(kind) },
  });
}

function specSchema(kind: AsoKind): JsonObject {
  const { fields, operatorOptions } = kind;
  const properties = {
    ...propertiesOf(fields),
    operatorSpec: object("What to put into Secrets and ConfigMaps. It is never sent to Azure.", {
      ...operatorSpecSchema(kind),
      ...propertiesOf(operatorOptions),
    }),
  };
  const required = Object.keys(fields).filter((name) => fields[name]?.required);
  const schema = {
    ...object("The resource as it should be.", properties),
    required: required.length > 0 ? required : undefined,
  };
  if (!isGenerated(kind)) return schema;
  const originalVersion = text("The version whose api-version ASO would call. The operator writes it.");
  return withBags({ ...schema, properties: { ...properties, originalVersion } });
}

/** Allows `$propertyBag` in every object, since ASO's conversions may have stored one anywhere. */
function withBags(schema: JsonObject): JsonObject {
  const { properties, items } = schema;
  if (isJsonObject(items)) return { ...schema, items: withBags(items) };
  if (!isJsonObject(properties)) return schema;
  const bag = { type: "object", additionalProperties: STRING };
  return {
    ...schema,
    properties: { ...mapValues(properties, (member) => withBags(asJsonObject(member))), [PROPERTY_BAG]: bag },
  };
}

function propertiesOf(members: Record<string, AsoField>): JsonObject {
  const siblings = Object.entries(members).flatMap(([name, { fromConfig }]) => {
    const source = object(`The key of a ConfigMap that supplies ${name}.`, { name: STRING, key: STRING });
    return fromConfig ? [[fromConfig, { ...source, required: ["key", "name"] }]] : [];
  });
  return { ...mapValues(members, schemaOf), ...Object.fromEntries(siblings) };
}

/** ASO's enumerations and patterns are not enforced: they differ between versions, and Azure knows them best. */
function schemaOf(field: AsoField): JsonObject {
  const { type, description, members, items } = field;
  if (field.open) return opaque(description ?? "");
  if (field.secret)
    return { description, type: "object", properties: { name: STRING, key: STRING }, required: ["key", "name"] };
  if (field.reference) return { description, type: "object", properties: referenceProperties(field) };
  if (members) return { description, type: "object", properties: propertiesOf(members) };
  if (items === undefined) return { description, ...scalarSchema(type) };
  return type === "list"
    ? { description, type: "array", items: schemaOf(items) }
    : { description, type: "object", additionalProperties: schemaOf(items) };
}

function referenceProperties({ reference, byName }: AsoField): JsonObject {
  return {
    name: STRING,
    armId: STRING,
    ...(reference?.target === undefined && { group: STRING, kind: STRING }),
    ...(byName && { wellKnownName: STRING }),
  };
}
