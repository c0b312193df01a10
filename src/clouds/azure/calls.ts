/* The ARM calls that are the same for every type: GET, PUT, DELETE, tags and polling. */

import type { KindDescription, Resource, TagsDefinition } from "../../kind/definition.ts";
import { Terminal } from "../../kind/errors.ts";
import type { Members } from "../../kind/field.ts";
import type { Change, Deletion, Id, ObservedState, Tags } from "../../kind/kind.ts";
import { writeResult } from "../../kind/write-result.ts";
import { asJsonObject, filterEntries, getPath, type JsonObject, nonEmptyString, withPath } from "../../util/json.ts";
import { addressOf, identityFields, idOf } from "./address.ts";
import type { Address, ArmApi } from "./api.ts";
import { listContents } from "./contents.ts";
import { parseId, RESOURCE_GROUP, sameName, TENANT } from "./id.ts";
import type { ArmKind } from "./kind.ts";
import { overlay, wantedOf, withoutSuperseded } from "./overlay.ts";
import { readParentOwner } from "./parents.ts";
import { awaitOwner, readState } from "./states.ts";
import { flatten, toStatus } from "./status.ts";
import { hasRoomForOwner, isUntaggable, mergeTags, OWNER_TAG, ownerIn, withOwner, withoutOwner } from "./tags.ts";
import { uidOf } from "./uid.ts";
import { fromWire, toWire, withoutSecretFields } from "./wire.ts";

/** A kind's data, with what depends on the object that is being reconciled. */
export interface CallSettings extends ArmKind {
  apiVersion: string;
  /** Whether something else manages this tag, so that it is neither compared nor removed. */
  isIgnoredTag(key: string): boolean;
  /** The path of the tags in the spec. Absent if the resource takes none. */
  tagsAt?: string;
}

type Calls = Pick<
  KindDescription<ArmApi>,
  "read" | "create" | "update" | "delete" | "operations" | "tags" | "readParentOwner" | "listContents"
>;

/** The members of a reply that a PUT must not send back. */
const READ_ONLY = ["id", "name", "type", "etag", "systemData", "properties.provisioningState"];

/** Azure keeps links and titles in tags of this prefix, which its portal does not show. */
const HIDDEN_TAG = "hidden-";

export function declaresHiddenTag(declared: unknown): boolean {
  return Object.keys(asJsonObject(declared)).some(ignoredTagMatcher([], {}));
}

/** Matches Azure's hidden tags and those that start with one of the prefixes, unless the spec declares them. */
export function ignoredTagMatcher(prefixes: readonly string[], declared: unknown): CallSettings["isIgnoredTag"] {
  const own = Object.keys(asJsonObject(declared));
  return (key) =>
    [HIDDEN_TAG, ...prefixes].some((prefix) => sameName(key.slice(0, prefix.length), prefix)) &&
    !own.some((name) => sameName(name, key));
}

export function callsOf(settings: CallSettings, declared: JsonObject): Calls {
  const { fields, undeletable, tagsAt, type } = settings;
  const names = Object.keys(fields);
  const at = (api: ArmApi, id: Id): Address => addressOf(settings, api, id);
  return {
    async read(api, id) {
      const reply = await read(settings, api, at(api, id));
      return reply && resourceOf(settings, id, (await settings.completeReply?.(api, at(api, id), reply)) ?? reply);
    },
    create: (api, spec, { tags }) => create(settings, api, spec, tags),
    update: names.length > 0 ? [{ fields: names, repairs: true, write: (...args) => update(settings, ...args) }] : [],
    delete: undeletable ? undefined : (api, id, deletion) => remove(settings, api, at(api, id), deletion),
    operations: { poll: (api, operation) => api.poll(operation) },
    ...(tagsAt === undefined
      ? { readParentOwner: (api, id, observed) => ownerOfUntagged(api, at(api, id), observed) }
      : { tags: tagsOf(settings, tagsAt, declared) }),
    ...(sameName(type, RESOURCE_GROUP) && { listContents: (api, id) => listContents(api, at(api, id).path) }),
  };
}

async function read(settings: CallSettings, api: ArmApi, address: Address): Promise<JsonObject | undefined> {
  if (settings.ownerWritableIn?.reads) await awaitOwner(settings, api, address.path);
  if (!settings.headOnly) return api.get(address);
  return (await api.exists(address)) ? { name: parseId(address.path)?.name, type: settings.type } : undefined;
}

async function checkWritable(settings: CallSettings, api: ArmApi, { path }: Address, spec: JsonObject): Promise<void> {
  const problem = settings.checkSpec?.(spec);
  if (problem) throw new Terminal(problem, "InvalidSpec");
  await awaitOwner(settings, api, path);
}

async function create(settings: CallSettings, api: ArmApi, spec: JsonObject, tags: Tags): Promise<object> {
  const id = idOf(settings, api, spec) ?? {};
  const address = addressOf(settings, api, id);
  await checkWritable(settings, api, address, spec);
  const declared = { ...toWire(settings.fields, spec), ...(settings.tagsAt && { tags }) };
  const body = withOwnerTag(settings, declared, tags[OWNER_TAG]);
  const operation = await (settings.create ? settings.create(api, address, body, spec) : api.put(address, body));
  return writeResult({ id, operation, whole: settings.create === undefined });
}

async function update(settings: CallSettings, api: ArmApi, id: Id, change: Change): Promise<object> {
  const address = addressOf(settings, api, id);
  const { reply = {}, declared, changed, paths = [] } = change;
  await checkWritable(settings, api, address, declared);
  if (settings.repair && Object.keys(changed).length === 0 && settings.whyFailed?.(reply))
    return writeResult({ operation: await settings.repair(api, address) });
  const action = settings.updateAction?.(change);
  if (action)
    return writeResult({ operation: (await api.post({ ...address, path: `${address.path}/${action}` })).pending });
  const body = await updateBodyOf(settings, change);
  const completed = await settings.completeUpdate?.(body, { api, resource: address, declared, paths, reply });
  return writeResult({ operation: await api.put(address, completed ?? body, nonEmptyString(reply.etag)) });
}

async function remove(settings: CallSettings, api: ArmApi, address: Address, deletion: Deletion): Promise<object> {
  return writeResult({
    operation: await (settings.delete ? settings.delete(api, address, deletion) : api.delete(address)),
  });
}

function tagsOf(settings: CallSettings, field: string, declared: JsonObject): TagsDefinition<ArmApi> {
  return {
    field,
    ownerKey: OWNER_TAG,
    inUpdateGroup: true,
    recordedInClaim: true,
    afterCreate: !hasRoomForOwner(settings.type, getPath(declared, field)),
    isUntaggable,
    toTags: withoutOwner,
    fromTags: withoutOwner,
    write: (api, id, { set }) => mergeTags(api, addressOf(settings, api, id), set),
  };
}

/** The resource's own tag comes first: an ArmResource whose body has no sign of tags may still name a tagged one. */
async function ownerOfUntagged(api: ArmApi, { path }: Address, { reply }: ObservedState): Promise<string | undefined> {
  return ownerIn(reply?.tags) ?? readParentOwner(api, path);
}

/** Sets the owner tag, and drops any that the manifest declares. */
function withOwnerTag({ type }: CallSettings, body: JsonObject, owner: string | undefined): JsonObject {
  return body.tags || owner ? { ...body, tags: withOwner(type, body.tags, owner) } : body;
}

/**
 * A PUT replaces the whole resource, so its body starts from the reply. That preserves children and unmanaged fields.
 */
async function updateBodyOf(settings: CallSettings, change: Change): Promise<JsonObject> {
  const { fields, isIgnoredTag, writable } = settings;
  const { reply = {}, observed, declared, paths = [], tags } = change;
  const base = READ_ONLY.reduce((rest, path) => withPath(rest, path, undefined), (await writable?.(reply)) ?? reply);
  const body = overlay(
    fields,
    base,
    withoutSuperseded(fields, { wanted: wantedOf(fields, change), observed, declared, paths }),
  );
  const ignored = filterEntries(asJsonObject(reply.tags), isIgnoredTag);
  const all = Object.keys(ignored).length > 0 ? { ...body, tags: { ...ignored, ...asJsonObject(body.tags) } } : body;
  return withOwnerTag(settings, all, tags?.[OWNER_TAG] ?? ownerIn(reply.tags));
}

function resourceOf(settings: CallSettings, { id = "" }: Id, reply: JsonObject): Resource<Members, Members> {
  const { owner, name } = parseId(id) ?? {};
  const userTags = reply.tags ? withoutOwner(reply.tags) : undefined;
  const tags = userTags && filterEntries(userTags, (key) => !settings.isIgnoredTag(key));
  const ownerTag = ownerIn(reply.tags);
  const identity = filterEntries(
    { owner: owner || TENANT, azureName: name },
    (field) => field in identityFields(settings),
  );
  const shown = withoutSecretFields(settings.fields, { ...reply, tags: userTags });
  return {
    spec: { ...identity, ...fromWire(settings.fields, { ...reply, tags }) },
    status: { name: reply.name, ...statusOf(settings, settings.shown?.(shown) ?? shown), id: reply.id ?? id },
    tags: settings.tagsAt && (tags || ownerTag) ? { ...tags, ...(ownerTag && { [OWNER_TAG]: ownerTag }) } : undefined,
    uid: uidOf(settings.type, reply),
    ...readState(settings, reply),
    undeletable: settings.whyUndeletable?.(reply),
    reply,
  };
}

export function statusOf({ children = [], nestsProperties, status }: ArmKind, reply: JsonObject): JsonObject {
  const own = children.reduce((rest, name) => withPath(rest, `properties.${name}`, undefined), reply);
  // The API server drops nulls, so a status that had one would look changed on every reconcile.
  const present: JsonObject = JSON.parse(JSON.stringify(own, (_name, value) => value ?? undefined));
  if (status) return asJsonObject(toStatus(status, present));
  return nestsProperties ? present : asJsonObject(flatten(present));
}
