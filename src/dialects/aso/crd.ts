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
import { isGenerated, isStorageVersion, servedVersions, storageVersion } from "./versions.ts";

const STRING = { type: "string" };

const PRESERVED = { "x-kubernetes-preserve-unknown-fields": true };

const COLUMNS = [
  conditionColumn("Ready", "Ready", "status"),
  conditionColumn("Severity", "Ready", "severity"),
  conditionColumn("Reason", "Ready", "reason"),
  conditionColumn("Message", "Ready", "message"),
];

/**
 * The CustomResourceDefinition of a kind. Every version that a manifest can have takes the fields of all, so none needs
 * converting and a write in one version prunes nothing of another. To keep the CRD small, only the version that
 * Moorline reads has descriptions, and the `storage` variants take any spec.
 */
export function crdOf(kind: AsoKind, options: CrdOptions): JsonObject {
  const status = statusSchema(options, {
    id: text("The resource's ARM id."),
    conditions: conditionsSchema({ severity: text("Info while working, Warning while retrying, Error once stopped.") }),
  });
  const schema = object(kind.description, { spec: specSchema(kind), status: { ...status, ...PRESERVED } });
  const plain = { schema: { openAPIV3Schema: withoutDescriptions(schema) } };
  const stored = { schema: { openAPIV3Schema: storageSchema(options) }, additionalPrinterColumns: undefined };
  const overridesOf = (version: string): JsonObject => {
    if (isStorageVersion(version)) return stored;
    return version === kind.version ? {} : plain;
  };
  return wrapCrd(kind, schema, COLUMNS, {
    categories: ["azure", kind.category ?? kind.service],
    versions: { served: servedVersions(kind), stored: storageVersion(kind), overridesOf },
  });
}

/** Status keeps the member that marks the CRD as ours, and its default, which the storage version supplies to reads. */
function storageSchema(options: CrdOptions): JsonObject {
  const status = { ...statusSchema(options, {}), ...PRESERVED };
  return withoutDescriptions(object("", { spec: opaque(""), status }));
}

/** A field may itself be named `description`, but it is then an object. */
function withoutDescriptions(schema: JsonObject): JsonObject {
  return JSON.parse(
    JSON.stringify(schema, (name, value) => (name === "description" && typeof value === "string" ? undefined : value)),
  );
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
  const originalVersion = text("The version whose api-version is called. The operator writes it.");
  return withBags({ ...schema, properties: { ...properties, originalVersion } });
}

/** Allows `$propertyBag` in every object but a reference, since ASO's conversions may have stored one anywhere. */
function withBags(schema: JsonObject): JsonObject {
  const { properties, items, additionalProperties } = schema;
  if (isJsonObject(additionalProperties)) return { ...schema, additionalProperties: withBags(additionalProperties) };
  if (isJsonObject(items)) return { ...schema, items: withBags(items) };
  if (!isJsonObject(properties) || "armId" in properties) return schema;
  const bag = { type: "object", additionalProperties: STRING };
  return {
    ...schema,
    properties: { ...mapValues(properties, (member) => withBags(asJsonObject(member))), [PROPERTY_BAG]: bag },
  };
}

function propertiesOf(members: Record<string, AsoField>): JsonObject {
  const siblings = Object.values(members).flatMap(({ fromConfig }) =>
    fromConfig ? [[fromConfig, sourceSchema(["key", "name"])]] : [],
  );
  return { ...mapValues(members, schemaOf), ...Object.fromEntries(siblings) };
}

/** ASO's enumerations and patterns are not enforced: they differ between versions, and Azure knows them best. */
function schemaOf(field: AsoField): JsonObject {
  const { type, description, members, items } = field;
  if (field.open) return type === "object" ? opaque(description ?? "") : { description, ...PRESERVED };
  if (field.secret) return { description, ...sourceSchema(type === "map" ? ["name"] : ["key", "name"]) };
  if (field.reference) return { description, type: "object", properties: referenceProperties(field) };
  if (members) return { description, type: "object", properties: propertiesOf(members) };
  if (items === undefined) return { description, ...scalarSchema(type) };
  return type === "list"
    ? { description, type: "array", items: schemaOf(items) }
    : { description, type: "object", additionalProperties: schemaOf(items) };
}

/** Names a Secret or a ConfigMap, or one of its keys. */
function sourceSchema(names: string[]): JsonObject {
  return { type: "object", properties: Object.fromEntries(names.map((name) => [name, STRING])), required: names };
}

function referenceProperties({ reference, byName }: AsoField): JsonObject {
  return {
    name: STRING,
    armId: STRING,
    ...(reference?.target === undefined && { group: STRING, kind: STRING }),
    ...(byName && { wellKnownName: STRING }),
  };
}
