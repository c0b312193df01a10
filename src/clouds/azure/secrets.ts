import { filterEntries, isJsonObject, type Json, type JsonObject, mapValues } from "../../util/json.ts";

/** The members, in a resource of any type, where users commonly put secrets that a read then returns. */
const SECRET_MEMBER =
  /^(env|environmentVariables|appSettings|secrets|userData|customData|commandToExecute|[\w-]*connection-?strings?(-\d)?|\w*password)$/i;

/**
 * Connection strings that are there to be exported: that of Application Insights only says where telemetry goes, and
 * that of a Mongo cluster has a placeholder for the password.
 */
const HARMLESS = /^InstrumentationKey=|:<password>@/;

/** Whether the value is a URL with a password in it, as that of a proxy or a Git repository may be. */
export function isUrlWithPassword(value: Json | undefined): boolean {
  return typeof value === "string" && /^[\w+]+:\/\/[^/@:]*:[^/@]+@/.test(value);
}

function isSecretMember(name: string, value: Json | undefined): boolean {
  if (typeof value === "boolean" || (typeof value === "string" && HARMLESS.test(value))) return false;
  return isSecretName(name) || isUrlWithPassword(value);
}

export function isSecretName(name: string): boolean {
  return SECRET_MEMBER.test(name);
}

/** Whether a live value at this path of a free-form body may hold a secret. */
export function mayHoldSecrets(path: string[], live: Json): boolean {
  return path.some((name) => isSecretMember(name, live)) || hasSecretMember(live);
}

function hasSecretMember(value: Json | undefined): boolean {
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(([name, member]) => isSecretMember(name, member) || hasSecretMember(member));
}

/** A reply without the members that may hold secrets, at any depth. */
export function withoutSecrets(reply: JsonObject): JsonObject {
  const shown = filterEntries(reply, (name, value) => !isSecretMember(name, value));
  return mapValues(shown, (value, name) => (name === "tags" ? value : withinValue(value)));
}

function withinValue(value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map((item) => withinValue(item) ?? null);
  return isJsonObject(value) ? withoutSecrets(value) : value;
}
