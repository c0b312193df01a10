import type { SchemaAttributeType } from "@aws-sdk/client-cognito-identity-provider";
import { isJsonObject, Terminal } from "moorline";

const PREFIX = /^(dev:)?custom:/;

const STANDARD =
  /^(address|birthdate|(email|phone_number)(_verified)?|(family_|given_|middle_|nick|preferred_user)?name|gender|locale|picture|profile|sub|updated_at|website|zoneinfo)$/;

/** The attributes that a create would have to name: the custom ones, and the standard ones that it makes required. */
export function schemaOf(attributes: SchemaAttributeType[] = []): SchemaAttributeType[] {
  return unprefixed(attributes.filter(({ Name = "", Required }) => PREFIX.test(Name) || (Required && Name !== "sub")));
}

/** AWS shows a custom attribute with a prefix, which a request leaves out. */
function unprefixed(attributes: SchemaAttributeType[] = []): SchemaAttributeType[] {
  return attributes.map((attribute) => ({ ...attribute, Name: attribute.Name?.replace(PREFIX, "") }));
}

/** The declared attributes that the pool lacks, or has with other settings. Every pool has the standard ones. */
export function unmet(declared: SchemaAttributeType[] = [], live: SchemaAttributeType[] = []): SchemaAttributeType[] {
  const isImplied = ({ Name = "", Required }: SchemaAttributeType): boolean =>
    Name === "sub" || (STANDARD.test(Name) && !Required && !live.some((each) => each.Name === Name));
  return unprefixed(declared).filter((wanted) => !isImplied(wanted) && !live.some((each) => covers(wanted, each)));
}

export function toAdd(declared: SchemaAttributeType[] = [], live: SchemaAttributeType[] = []): SchemaAttributeType[] {
  const missing = unmet(declared, live);
  const edited = missing.find(({ Name = "" }) => STANDARD.test(Name) || live.some((each) => each.Name === Name));
  if (edited) throw new Terminal(`Cognito cannot change the attribute ${edited.Name}. Restore it in schema`);
  return missing;
}

function covers(declared: unknown, live: unknown): boolean {
  if (!isJsonObject(declared)) return declared === undefined || declared === live;
  return Object.entries(declared).every(([name, value]) => covers(value, Object(live)[name]));
}
