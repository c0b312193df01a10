import type { Field, Members } from "../../kind/field.ts";
import { valuesIn } from "../../kind/values.ts";
import { asJsonObject, asList, type Json, type JsonObject, mapValues } from "../../util/json.ts";
import type { MemberRules, TextCodec } from "./kind.ts";

/** A value in the SDK's names and types. */
export type SdkObject = Record<string, unknown>;

export type LooseRules = Record<string, MemberRules<SdkObject, SdkObject> | undefined>;

/** A field that knows its member in the SDK. */
export interface MappedField extends Field {
  sdkName?: string;
  from?: string;
  to?: string;
  namesPrincipal?: boolean;
  text?: TextCodec;
  members?: MappedMembers;
  items?: MappedField;
}

export type MappedMembers = Record<string, MappedField>;

const INITIALISMS = new Map(
  "ACL ACLs ACP API ARN ARNs AZ CIDR CIDRs DB DNS DNS64 ECS HTTP IAM ID IDs IP IPAM IPv4 IPv6 KMS SNI SSE TTL URI URL VGWs VPC"
    .split(" ")
    .map((word) => [word.toLowerCase(), word]),
);

/** ACK's spelling of an SDK name: `KmsMasterKeyId` becomes `kmsMasterKeyID`. */
export function ackName(sdkName: string): string {
  const [first = "", ...rest] = sdkName.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z0-9]+/g) ?? [];
  return first.toLowerCase() + rest.map((word) => INITIALISMS.get(word.toLowerCase()) ?? word).join("");
}

/** The name in the spec of a top-level SDK member. */
export function specName(members: MappedMembers, sdkName: string): string {
  return Object.keys(members).find((name) => members[name]?.sdkName === sdkName) ?? sdkName;
}

/** A member that is present with the value `undefined` is kept, because in a change it means a reset. */
export function toSdk(members: MappedMembers, fields: JsonObject): SdkObject {
  const present = Object.entries(members).filter(([name]) => name in fields);
  return Object.fromEntries(present.map(([name, field]) => [field.sdkName, valueToSdk(field, fields[name])]));
}

export function valueToSdk(field: MappedField, value: Json | undefined): unknown {
  if (value === undefined || value === null) return undefined;
  const { type, members, items, text } = field;
  if (text) return value === "" ? undefined : text.parse(String(value));
  if (members && !field.secret) return toSdk(members, asJsonObject(value));
  if (items && type === "list") return asList(value).map((item) => valueToSdk(items, item));
  if (items) return mapValues(asJsonObject(value), (item) => valueToSdk(items, item));
  if (type === "timestamp") return new Date(String(value));
  if (type === "bytes") return Buffer.from(String(value), "base64");
  if (field.stringOf === "boolean") return String(value).toLowerCase();
  return type === "string" ? String(value) : value;
}

/** Takes what the members name from a reply, and drops the rest. */
export function fromSdk(members: MappedMembers, reply: object): JsonObject {
  return valuesIn(members, reply, (given, name, { sdkName = name, text }: MappedField) => {
    const value = given[sdkName];
    return text && value !== undefined && value !== null ? text.format(value) : value;
  });
}

/** Whether the values have a policy or a role, at any depth. */
export function namesPrincipal(members: MappedMembers, values: JsonObject = {}): boolean {
  return Object.entries(members).some(([name, field]) => {
    const inner = field.members ?? field.items?.members;
    if (values[name] && field.namesPrincipal) return true;
    return (
      inner !== undefined && [values[name] ?? []].flat().some((value) => namesPrincipal(inner, asJsonObject(value)))
    );
  });
}

/** Status fields are all optional, whatever a reply promises. */
export function withoutRequired(members: MappedMembers): Members {
  const relax = (field: MappedField): MappedField => ({
    ...field,
    required: undefined,
    members: field.members && withoutRequired(field.members),
    items: field.items && relax(field.items),
  });
  return mapValues(members, relax);
}
