import { Terminal } from "../../engine/errors.ts";
import type { Change, Id, Kind, Reading } from "../../engine/kind.ts";
import { SECOND } from "../../support/clock.ts";
import { asFields, asText, type Fields, filterEntries, type Strings, withPath } from "../../support/json.ts";
import type { GroupKind, KubeObject } from "../../support/object.ts";
import { quote } from "../../support/text.ts";
import type { Address, ArmApi } from "./api.ts";
import { classify } from "./classify.ts";
import { withCovers } from "./covers.ts";
import { type ArmMembers, word } from "./fields.ts";
import { formatId, parseId, sameName, subscriptionOf } from "./id.ts";
import type { ArmExports, ArmKind } from "./kind.ts";
import { provisioningStateOf, stateOf } from "./operations.ts";
import { flatten, fromWire, overlay, toWire } from "./wire.ts";

/** An ARM kind in the engine's terms, with what the dialect shows of it. */
export interface AzureKind extends Kind<ArmApi> {
  service: string;
  versions: string[];
  hub?: string;
  fields: ArmMembers;
  operatorOptions: ArmMembers;
  defaultOwner?: GroupKind;
  exports: Required<Pick<ArmExports, "configMaps" | "secrets">> & {
    keys?: { names: string[]; read(api: ArmApi, id: Id): Promise<Strings> };
  };
  defaultName(object: KubeObject): string;
}

/** What one pass's calls go by. */
export interface Calling extends ArmKind {
  apiVersion: string;
  /** Tags that others set, which are neither compared nor removed. */
  isIgnoredTag(key: string): boolean;
}

/** A read of one resource goes to the provider that has just written it. */
const LAG = 2 * SECOND;

/** What a PUT must not repeat of a reply. */
const READ_ONLY = ["id", "name", "type", "etag", "systemData", "properties.provisioningState"];

/** Turns a kind in ARM's terms into one in the engine's. */
export function adapt(source: ArmKind): AzureKind {
  const fields = withCovers(source.fields);
  const calling = { ...source, fields, apiVersion: apiVersionToCall(source), isIgnoredTag: () => false };
  const kind = kindOf(calling);
  const specialize = (spec: Fields, _held: unknown, prefixes: readonly string[]): Kind<ArmApi> =>
    prefixes.length === 0 ? kind : { ...kind, ...callsOf({ ...calling, isIgnoredTag: ignoring(prefixes, spec.tags) }) };
  return { ...kind, specialize };
}

/** `v1api20210401preview` is `2021-04-01-preview`. */
export function apiVersionToCall({ versions, apiVersion }: ArmKind): string {
  const dated = versions.map((version) => version.replace(/^v(?:1api)?(\d{4})(\d\d)(\d\d)/, "$1-$2-$3"));
  return apiVersion ?? (dated.sort().at(-1) ?? "").replace("preview", "-preview");
}

export function ignoring(prefixes: readonly string[], declared: unknown): Calling["isIgnoredTag"] {
  const own = Object.keys(asFields(declared));
  return (key) =>
    prefixes.some((prefix) => sameName(key.slice(0, prefix.length), prefix)) &&
    !own.some((name) => sameName(name, key));
}

export function kindOf(source: Calling): AzureKind {
  const { service, kind, plural, description, version, versions, hub, lasting, intrinsic, resolveNames } = source;
  const { configMaps = {}, secrets = {}, keys } = source.exports ?? {};
  return {
    ...{ group: `${service}.azure.com`, version, kind, plural, description, service, versions, hub },
    ...{ lostCreate: "key", global: true, mayOverride: true, lag: LAG, lasting, intrinsic, adoptionKeys: [] },
    fields: { ...identityFields(source), ...source.fields },
    statusFields: {},
    operatorOptions: source.operatorOptions ?? {},
    exports: {
      ...{ configMaps, secrets },
      keys: keys && { names: keys.names, read: (api, id) => keys.read(api, addressOf(source, api, id)) },
    },
    defaultName: source.defaultName ?? (({ metadata }) => metadata.name),
    ...{ classify, resolveNames },
    placeOf: ({ id = "" }) => id.toLowerCase(),
    idFromSpec: (api, spec) => idOf(source, api, spec),
    idFromStatus: ({ id }) => (typeof id === "string" && id !== "" ? { id } : undefined),
    idFromAdoptionFields: async () => undefined,
    ...callsOf(source),
  };
}

function identityFields({ owner, intrinsic }: ArmKind): ArmMembers {
  const target = owner === "any" ? undefined : owner;
  const reference = { field: "owner", target, path: "status.id", container: true };
  return {
    ...(owner && { owner: word("The resource that it lies in.", { reference, required: true, immutable: true }) }),
    ...(!intrinsic && { azureName: word("Its name in Azure; by default the object's.", { immutable: true }) }),
  };
}

function idOf(source: Calling, api: ArmApi, spec: Fields): Id | undefined {
  const owner = source.owner ? asText(spec.owner)?.replace(/\/$/, "") : `/subscriptions/${api.subscription}`;
  if (owner === undefined) return undefined;
  const id = { id: formatId({ type: source.type, owner, name: asText(spec.azureName) ?? "default" }) };
  addressOf(source, api, id);
  return id;
}

/** An id may come from an annotation, which anyone can write: it must be of this type and this subscription. */
function addressOf({ type, apiVersion }: Calling, { subscription }: ArmApi, { id = "" }: Id): Address {
  if (!sameName(parseId(id)?.type ?? "", type))
    throw new Terminal(`The object's resource ${quote(id)} is no ${type}. Undo the edit that made it so`);
  if (sameName(subscriptionOf(id) ?? subscription, subscription)) return { path: id, apiVersion };
  throw new Terminal(
    `The resource is in subscription ${subscriptionOf(id)}, but the credential is for ${subscription}. Name another owner, or another credential`,
    "SubscriptionMismatch",
  );
}

function callsOf(source: Calling): Pick<Kind<ArmApi>, "read" | "create" | "parts" | "delete" | "poll"> {
  const write: Kind<ArmApi>["parts"][number]["write"] = (api, id, change) =>
    api.put(addressOf(source, api, id), bodyOf(source, change), asText(change.reply?.etag));
  return {
    async read(api, id) {
      const reply = await api.get(addressOf(source, api, id));
      return reply && readingOf(source, id, reply);
    },
    async create(api, { spec }) {
      const id = idOf(source, api, spec) ?? {};
      const [address, body] = [addressOf(source, api, id), toWire(source.fields, spec)];
      const pending = await (source.create ? source.create(api, address, body, spec) : api.put(address, body));
      return { id, pending, whole: source.create === undefined };
    },
    parts: [{ owns: Object.keys(source.fields), repairs: true, write }],
    delete: source.intrinsic ? undefined : (api, id) => api.delete(addressOf(source, api, id)),
    poll: (api, pending) => api.poll(pending),
  };
}

/** A PUT replaces the whole, so it starts from the reply: that keeps children, and whatever the spec does not hold. */
function bodyOf({ fields, isIgnoredTag, writable }: Calling, { reply = {}, whole, observed }: Change): Fields {
  const base = READ_ONLY.reduce((rest, path) => withPath(rest, path, undefined), writable?.(reply) ?? reply);
  const body = overlay(fields, base, whole, observed);
  const ignored = filterEntries(asFields(reply.tags), isIgnoredTag);
  return Object.keys(ignored).length > 0 ? { ...body, tags: { ...ignored, ...asFields(body.tags) } } : body;
}

function readingOf(source: Calling, { id = "" }: Id, reply: Fields): Reading {
  const { owner, name } = parseId(id) ?? {};
  const tags = reply.tags && filterEntries(asFields(reply.tags), (key) => !source.isIgnoredTag(key));
  const identity = filterEntries({ owner, azureName: name }, (field) => field in identityFields(source));
  const provisioning = provisioningStateOf(reply);
  const state = stateOf(provisioning);
  return {
    spec: { ...identity, ...fromWire(source.fields, { ...reply, tags }) },
    status: statusOf(source, { ...reply, id: reply.id ?? id }),
    state,
    note: state === "ready" ? undefined : `Azure shows the provisioning state ${provisioning}`,
    reply,
  };
}

function statusOf({ children = [], keepsProperties }: ArmKind, reply: Fields): Fields {
  const own = children.reduce((rest, name) => withPath(rest, `properties.${name}`, undefined), reply);
  // The API server drops a null, so one that we kept would differ on every pass.
  const present: Fields = JSON.parse(JSON.stringify(own, (_name, value) => value ?? undefined));
  return keepsProperties ? present : asFields(flatten(present));
}
