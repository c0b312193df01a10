/* Reads the values that `spec.operatorSpec` can export. */

import { Unavailable } from "../../kind/errors.ts";
import type { Operation } from "../../kind/kind.ts";
import { filterEntries, getPath, type Json, type JsonObject, mapValues, nonEmptyString } from "../../util/json.ts";
import { addressOf } from "./address.ts";
import type { Address, ArmApi } from "./api.ts";
import { type CallSettings, statusOf } from "./calls.ts";
import type { AzureFacts, StatusReaders } from "./definition.ts";
import type { ArmKeys, ExportSource } from "./kind.ts";
import { withoutOwner } from "./tags.ts";

export function exportsOf(settings: CallSettings): AzureFacts["exports"] {
  const { configMaps, secrets, keys = [], lookups = {} } = settings.exports ?? {};
  const addressIn = (api: ArmApi, status: JsonObject): Address =>
    addressOf(settings, api, { id: nonEmptyString(status.id) ?? "" });
  return {
    configMaps: readersOf(configMaps),
    secrets: readersOf(secrets),
    lookups,
    keys: [keys].flat().map((action) => ({
      names: action.names,
      read: async (api, status) => keysIn(action, await call(action, api, addressIn(api, status))),
    })),
    async readUnmasked(api, status) {
      const reply = settings.shown && !settings.headOnly ? await api.get(addressIn(api, status)) : undefined;
      return reply && statusOf(settings, { ...reply, tags: reply.tags && withoutOwner(reply.tags) });
    },
  };
}

function textOf(value: Json | undefined): string | undefined {
  return typeof value === "number" ? String(value) : nonEmptyString(value);
}

function readersOf(sources: Record<string, ExportSource> = {}): StatusReaders {
  return mapValues(sources, (source) =>
    typeof source === "string" ? (status: JsonObject) => textOf(getPath(status, source)) : source,
  );
}

function keysIn({ names, fromReply }: ArmKeys, reply: JsonObject): Record<string, string | undefined> {
  return mapValues(
    filterEntries(fromReply?.(reply) ?? reply, (name) => names.includes(name)),
    textOf,
  );
}

async function call({ action, paged, expiresAt }: ArmKeys, api: ArmApi, resource: Address): Promise<JsonObject> {
  const address = { ...resource, path: `${resource.path}/${action}` };
  if (expiresAt) return issue(api, address, expiresAt);
  if (!paged) return (await api.post(address)).body;
  const value: JsonObject[] = [];
  for await (const item of api.list(address, "POST")) value.push(item);
  return { value };
}

/** A credential that Azure is issuing, or has issued. */
type Issue = { pending: Operation } | { reply: JsonObject; renewAt: number };

/** By principal and action. Only memory holds a credential, so a restart asks for a new one. */
const issues = new Map<string, Issue>();

async function issue(api: ArmApi, address: Address, expiresAt: string): Promise<JsonObject> {
  const key = `${api.principal} ${address.path.toLowerCase()}`;
  for (const [other, each] of issues) if ("renewAt" in each && each.renewAt <= Date.now()) issues.delete(other);
  const known = issues.get(key);
  if (known && "reply" in known) return known.reply;
  // A request that fails is forgotten, so that the next reconcile makes another.
  issues.delete(key);
  const { body, pending } = known ? await follow(api, known.pending) : await api.post(address);
  if (pending) {
    issues.set(key, { pending });
    throw new Unavailable("Azure is issuing the credential to export", "CredentialPending");
  }
  const renewAt = (Date.now() + Date.parse(String(body[expiresAt]))) / 2;
  if (renewAt > Date.now()) issues.set(key, { reply: body, renewAt });
  return body;
}

async function follow(api: ArmApi, pending: Operation): Promise<{ body: JsonObject; pending?: Operation }> {
  const body = await api.resultOf(pending);
  return body ? { body } : { body: {}, pending };
}
