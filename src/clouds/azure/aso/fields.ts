/* Turns the fields of ASO's data into ARM fields, with the rules that hold in every resource type. */

import { mapValues } from "../../../util/json.ts";
import { coversJson } from "../covers.ts";
import type { ArmField, ArmMembers, ArmRules } from "../fields.ts";
import { isSecretName, mayHoldSecrets } from "../secrets.ts";
import type { DataType, FieldData } from "./data.ts";
import { spellingOfFlag, spellingOfText, UNSHOWN } from "./spelling.ts";

/** Lists in which the order is the meaning, so that another order is a difference. */
const ORDERED = /^(command|args|dnsServers|nameServers|corsRules|paths|compositeIndexes|stages|\w*Order)$/;

function referenceNamed(name: string): ArmField {
  return { type: "string", compareAs: "word", reference: { field: name, path: "status.id" } };
}

const BY_TYPE: Record<DataType, (name: string) => ArmField> = {
  string: (name) => ({ type: "string", ...spellingOfText(name) }),
  enum: () => ({ type: "string", compareAs: "word" }),
  integer: () => ({ type: "integer" }),
  number: () => ({ type: "number" }),
  boolean: (name) => ({ type: "boolean", ...spellingOfFlag(name) }),
  json: () => ({ type: "string", open: true, satisfiedBy: coversJson, sensitive: (live) => mayHoldSecrets([], live) }),
  object: () => ({ type: "object" }),
  list: (name) => ({ type: "list", ...(ORDERED.test(name) && { unordered: false }) }),
  map: (name) => ({ type: "map", ...(name === "tags" && { compareAs: "labels" }) }),
  reference: referenceNamed,
  identities: () => ({
    type: "list",
    identityMap: true,
    unordered: true,
    items: { type: "object", members: { reference: referenceNamed("reference") } },
  }),
  secret: () => ({ type: "string", secret: true }),
  secretMap: () => ({ type: "map", secret: true, items: { type: "string" } }),
};

export function toFields(members: Record<string, FieldData>): ArmMembers {
  return mapValues(members, toField);
}

function toField({ type, members, items, fromConfig, fromSecret, ...facts }: FieldData, name: string): ArmField {
  return {
    ...BY_TYPE[type](name),
    ...facts,
    ...rulesByName(name, items?.type === "enum" ? "enum" : type),
    ...(fromSecret && { sensitive: true }),
    ...(fromConfig && { fromConfig: `${name}FromConfig` }),
    ...(members && { members: toFields(members), atomic: hasDottedName(members) || undefined }),
    ...(items && { items: toField(items, name) }),
  };
}

function rulesByName(name: string, type: DataType): ArmRules {
  // A `createMode` steers the create, and is no property of the resource.
  if (name === "createMode") return UNSHOWN;
  if (type === "json") return {};
  if (isSecretName(name) && type !== "boolean" && type !== "enum") return { sensitive: true };
  return type === "map" && name !== "tags" ? { sensitive: (live) => mayHoldSecrets([], live) } : {};
}

/** A managed path cannot have such a name, as `odata.type` is, so the alternatives that have one are one value. */
function hasDottedName(members: Record<string, FieldData>): boolean {
  return Object.values(members).some(({ variant }) => variant?.key.includes("."));
}
