import type { Field, Members } from "../../kind/field.ts";
import { type JsonObject, mapValues } from "../../util/json.ts";
import {
  type CrdOptions,
  conditionColumn,
  conditionsSchema,
  IMMUTABLE,
  object,
  READY_COLUMNS,
  scalarSchema,
  statusSchema,
  text,
  wrapCrd,
} from "../common/schema.ts";
import { SYNCED } from "./names.ts";
import type { AckKind } from "./status.ts";

const COMMON_STATUS: JsonObject = {
  ackResourceMetadata: {
    ...object("Where the resource is.", {
      arn: text("The resource's ARN."),
      ownerAccountID: text("The account that owns it."),
      partition: text("Its partition."),
      region: text("Its region."),
    }),
    required: ["ownerAccountID", "region"],
  },
  conditions: conditionsSchema(),
};

const REFERENCE_PROPERTIES: JsonObject = {
  from: object("The object to read.", {
    name: text("Its name."),
    namespace: text("Its namespace; by default, this object's."),
  }),
};

/** A reference to an object of any kind. */
const ANY_REFERENCE: JsonObject = {
  type: "object",
  required: ["from"],
  properties: {
    from: {
      ...object("The object to read.", {
        group: text("Its API group."),
        kind: text("Its kind."),
        name: text("Its name."),
        namespace: text("Its namespace; by default, this object's."),
        path: text("Where it has the value, such as status.ackResourceMetadata.arn; by default, status.identifier."),
      }),
      required: ["group", "kind", "name"],
    },
  },
};

const SECRET_PROPERTIES: JsonObject = {
  name: text("The Secret's name."),
  namespace: text("Its namespace; by default, this object's."),
  key: text("The key that holds the value."),
};

/** The CustomResourceDefinition of a kind. It accepts all that ACK's does. */
export function crdOf(kind: AckKind, options: CrdOptions): JsonObject {
  const status = statusSchema(options, { ...propertiesOf(kind.statusFields), ...COMMON_STATUS });
  const spec = { description: "The resource as it should be.", ...objectSchema(kind.fields) };
  return wrapCrd(kind, object(kind.description, { spec, status }), columnsOf(kind), {
    shortNames: kind.ack?.shortNames,
  });
}

function columnsOf({ ack: { columns = [] } = {} }: AckKind): JsonObject[] {
  return [
    ...columns.map(({ name, field, type = "string", wide }) => ({
      name,
      type,
      jsonPath: field.startsWith("status.") ? `.${field}` : `.spec.${field}`,
      priority: wide ? 1 : undefined,
    })),
    conditionColumn("Synced", SYNCED, "status"),
    ...READY_COLUMNS,
  ];
}

/** Only top-level fields are required, as in ACK, and none that a reference can supply. */
function objectSchema(members: Members): JsonObject {
  const required = Object.keys(members).filter((name) => members[name]?.required && !members[name].reference);
  return { type: "object", properties: propertiesOf(members), required: required.length > 0 ? required : undefined };
}

function propertiesOf(members: Members): JsonObject {
  const references = Object.entries(members).flatMap(([name, field]) =>
    field.reference ? [[field.reference.field, referenceSchema(name, field)]] : [],
  );
  return { ...mapValues(members, schemaOf), ...Object.fromEntries(references) };
}

function referenceSchema(name: string, { type, reference }: Field): JsonObject {
  const kind = reference?.target?.kind;
  if (type !== "list") return object(`The ${kind} that supplies ${name}.`, REFERENCE_PROPERTIES);
  return {
    type: "array",
    description: `The ${kind} objects that supply ${name}.`,
    items: { type: "object", properties: REFERENCE_PROPERTIES },
  };
}

function schemaOf(field: Field): JsonObject {
  const rules = field.immutableInCrd ? IMMUTABLE : undefined;
  return { description: field.description, ...typeSchema(field), "x-kubernetes-validations": rules };
}

/** The SDK's enumerations are not enforced: AWS adds values to them. */
function typeSchema({ type, members, items, stringOf, secret, open }: Field): JsonObject {
  if (open) return { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  if (items?.reference) return { type: "object", additionalProperties: ANY_REFERENCE };
  if (secret) return { type: "object", properties: SECRET_PROPERTIES, required: ["key"] };
  if (stringOf === "number") return { "x-kubernetes-int-or-string": true };
  // No schema type takes both booleans and strings, and an enumeration would refuse the "True" that ACK's CRD takes.
  if (stringOf === "boolean") return { "x-kubernetes-preserve-unknown-fields": true };
  // ACK has a structure without members as a map of strings, whose entries mean nothing.
  if (members && Object.keys(members).length === 0) return { type: "object", additionalProperties: { type: "string" } };
  if (members) return { type: "object", properties: propertiesOf(members) };
  if (items)
    return type === "list"
      ? { type: "array", items: schemaOf(items) }
      : { type: "object", additionalProperties: schemaOf(items) };
  return scalarSchema(type);
}
