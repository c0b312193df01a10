import type { Field, Members } from "../../engine/field.ts";
import { type Fields, mapValues } from "../../support/json.ts";
import {
  CONDITIONS_SCHEMA,
  conditionColumn,
  IMMUTABLE,
  object,
  opaque,
  READY_COLUMNS,
  text,
  wrapDefinition,
} from "../common/schema.ts";
import { SYNCED } from "./names.ts";
import type { AckKind } from "./status.ts";

export interface DefinitionOptions {
  /** A new object's status says that it has not been looked at, so that kstatus does not take it for ready. */
  pendingStatus: boolean;
}

const COMMON_STATUS: Fields = {
  ackResourceMetadata: {
    ...object("Where the resource is.", {
      arn: text("The resource's ARN."),
      ownerAccountID: text("The account that owns it."),
      partition: text("Its partition."),
      region: text("Its region."),
    }),
    required: ["ownerAccountID", "region"],
  },
  conditions: CONDITIONS_SCHEMA,
  observed: opaque("The live values that were last read, in the spec's shape."),
  moorline: opaque("Moorline's own records, among them a copy of the claim annotation."),
};

const REFERENCE_PROPERTIES: Fields = {
  from: object("The object to read.", {
    name: text("Its name."),
    namespace: text("Its namespace; by default, this object's."),
  }),
};

const SECRET_PROPERTIES: Fields = {
  name: text("The Secret's name."),
  namespace: text("Its namespace; by default, this object's."),
  key: text("The key that holds the value."),
};

/** The CustomResourceDefinition of a kind. It accepts all that ACK's does. */
export function definitionOf(kind: AckKind, { pendingStatus }: DefinitionOptions): Fields {
  const observedGeneration = { type: "integer", format: "int64", description: "The generation that status describes." };
  const status = {
    ...object("What was last seen of the resource.", {
      ...propertiesOf(kind.statusFields),
      ...COMMON_STATUS,
      observedGeneration,
    }),
    default: pendingStatus ? { observedGeneration: -1 } : undefined,
  };
  const spec = { description: "The resource as it should be.", ...objectSchema(kind.fields) };
  return wrapDefinition(kind, object(kind.description, { spec, status }), columnsOf(kind));
}

function columnsOf({ columns = [] }: AckKind): Fields[] {
  return [
    ...columns.map(({ name, field, wide }) => ({
      name,
      type: "string",
      jsonPath: `.spec.${field}`,
      priority: wide ? 1 : undefined,
    })),
    conditionColumn("Synced", SYNCED, "status"),
    ...READY_COLUMNS,
  ];
}

/** Only top-level fields are required, as in ACK, and none that a reference can supply. */
function objectSchema(members: Members): Fields {
  const required = Object.keys(members).filter((name) => members[name]?.required && !members[name].reference);
  return { type: "object", properties: propertiesOf(members), required: required.length > 0 ? required : undefined };
}

function propertiesOf(members: Members): Fields {
  const references = Object.entries(members).flatMap(([name, field]) =>
    field.reference ? [[field.reference.field, referenceSchema(name, field)]] : [],
  );
  return { ...mapValues(members, schemaOf), ...Object.fromEntries(references) };
}

function referenceSchema(name: string, { type, reference }: Field): Fields {
  const kind = reference?.target.kind;
  if (type !== "list") return object(`The ${kind} that supplies ${name}.`, REFERENCE_PROPERTIES);
  return {
    type: "array",
    description: `The ${kind} objects that supply ${name}.`,
    items: { type: "object", properties: REFERENCE_PROPERTIES },
  };
}

function schemaOf(field: Field): Fields {
  const rules = field.frozen ? IMMUTABLE : undefined;
  return { description: field.description, ...typeSchema(field), "x-kubernetes-validations": rules };
}

/** The SDK's enumerations are not enforced: AWS adds values to them. */
function typeSchema({ type, members, items, holds, secret }: Field): Fields {
  if (secret) return { type: "object", properties: SECRET_PROPERTIES, required: ["key"] };
  if (holds === "number") return { "x-kubernetes-int-or-string": true };
  // No schema type takes both booleans and strings, and an enumeration would refuse the "True" that ACK's CRD takes.
  if (holds === "boolean") return { "x-kubernetes-preserve-unknown-fields": true };
  if (members) return { type: "object", properties: propertiesOf(members) };
  if (items)
    return type === "list"
      ? { type: "array", items: schemaOf(items) }
      : { type: "object", additionalProperties: schemaOf(items) };
  if (type === "timestamp") return { type: "string", format: "date-time" };
  return type === "integer" ? { type, format: "int64" } : { type };
}
