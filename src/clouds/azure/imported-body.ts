/*
 * Turns a reply into the body of an ArmResource. There is no schema, so names decide. Leaving out too much is safe: what
 * a body does not declare stays as it is.
 */

import {
  asJsonObject,
  filterEntries,
  isEmpty,
  isJsonObject,
  type Json,
  type JsonObject,
  mapValues,
} from "../../util/json.ts";
import { mayHoldSecrets } from "./secrets.ts";
import { withoutOwner } from "./tags.ts";

/** The members that ARM lets a PUT of any type set, beside `identity`, `tags` and `properties`. */
const ENVELOPE = ["location", "extendedLocation", "kind", "sku", "plan", "zones"];

/** Read-only at any depth. */
const BOOKKEEPING = /^(provisioningState|etag|resourceGuid|systemData)$/i;

/** Directly under `properties`, these tell what Azure has done or assigned. */
const REPORTED =
  /^(state|version|uniqueId|immutableId|internalId|(created|creation|changed|updated|modified|last)([A-Z]\w*)?|\w*([Ss]tatus|[a-z]State|[Ff]qdn|Guid|Timestamp)|(access|service)?[Ee]ndpoints?(Configuration)?|privateEndpointConnections)$/;

const CREDENTIAL_NAME =
  /(secret|token|credential|sas(ur[il]|key)?|(access|account|admin|api|auth\w*|master|primary|private|secondary|secret|shared)_?key|^key[12]|^authorization)s?$/i;
const CREDENTIAL_TEXT = /[?&](sig|code)=|(AccountKey|SharedAccessKey|Password|Pwd)=|PRIVATE KEY|:\/\/[^/\s]+:[^/\s]+@/i;

export interface ImportedBody {
  body: JsonObject;
  /** The dotted paths that were left out because they may hold secrets. */
  secretPaths: string[];
}

export function importedBody(reply: JsonObject): ImportedBody {
  const secretPaths: string[] = [];
  const settable = filterEntries(
    asJsonObject(reply.properties),
    (name, value) => !REPORTED.test(name) && !isEmpty(value),
  );
  const body = {
    ...filterEntries(reply, (name) => ENVELOPE.includes(name)),
    identity: identityOf(asJsonObject(reply.identity)),
    properties: withoutCredentials(withoutBookkeeping(settable), ["properties"], secretPaths),
  };
  const whole = { ...asJsonObject(withoutBookkeeping(body)), tags: withoutOwner(reply.tags) };
  return { body: filterEntries(whole, (_name, value) => !isEmpty(value)), secretPaths };
}

/** Azure fills in the ids of principals and clients. */
function identityOf({ type, userAssignedIdentities }: JsonObject): JsonObject {
  const assigned = mapValues(asJsonObject(userAssignedIdentities), () => ({}));
  return { type, userAssignedIdentities: Object.keys(assigned).length > 0 ? assigned : undefined };
}

function withoutBookkeeping(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutBookkeeping);
  if (!isJsonObject(value)) return value;
  const kept = filterEntries(value, (name, member) => (member ?? null) !== null && !BOOKKEEPING.test(name));
  return mapValues(kept, (member) => withoutBookkeeping(member ?? null));
}

/** A list is left out whole, since an item without its secret would clear the secret. */
function withoutCredentials(value: Json, path: string[], found: string[]): Json | undefined {
  if (!mayHoldSecrets(path, value) && !hasCredential(path.at(-1) ?? "", value)) return value;
  const isDivisible = isJsonObject(value) && !mayHoldSecrets(path, null) && !CREDENTIAL_NAME.test(path.at(-1) ?? "");
  if (!isDivisible || Object.keys(value).some((name) => name.includes("."))) return void found.push(path.join("."));
  const rest = mapValues(value, (member, name) => withoutCredentials(member ?? null, [...path, name], found));
  return Object.values(rest).some((member) => member !== undefined) ? rest : undefined;
}

function hasCredential(name: string, value: Json | undefined): boolean {
  if (typeof value === "string") return value !== "" && (CREDENTIAL_NAME.test(name) || CREDENTIAL_TEXT.test(value));
  if (typeof value !== "object" || value === null) return false;
  return CREDENTIAL_NAME.test(name) || Object.entries(value).some(([key, member]) => hasCredential(key, member));
}
