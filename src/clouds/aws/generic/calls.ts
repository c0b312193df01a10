/* The reads and writes of one object's resource. */

import type { Resource } from "../../../kind/definition.ts";
import { Terminal, Unavailable } from "../../../kind/errors.ts";
import { leavesOf, type Members } from "../../../kind/field.ts";
import type { Change, Id, TagChange, Tags } from "../../../kind/kind.ts";
import { writeResult } from "../../../kind/write-result.ts";
import {
  asJsonObject,
  filterEntries,
  getPath,
  isWithin,
  type JsonObject,
  nonEmptyString,
  withPath,
} from "../../../util/json.ts";
import { unless } from "../errors.ts";
import { type Api, getProperties, isRunning, metExisting, operationOf, progressOf } from "./api.ts";
import { mayHoldSecrets, propertyFields, qualified } from "./fields.ts";
import { keysIn, patchBetween, without, withValues } from "./properties.ts";
import type { TypeSchema } from "./schema.ts";
import type { TagProperty } from "./tags.ts";

/** What the calls know of the type and of the object. */
export interface CallSettings {
  schema: TypeSchema;
  tags?: TagProperty;
  /** The paths whose values come from Secrets. */
  secretPaths: string[];
  /** The spec with its references and Secrets resolved, unless some of them are not. */
  resolved?: JsonObject;
}

/** The id that the spec implies, where it has every property of the identifier. */
export function idOf({ type, identifier }: TypeSchema, spec: JsonObject): Id | undefined {
  const values = identifier.map((path) => getPath(asJsonObject(spec.properties), path) ?? "");
  return values.every((value) => value !== "" && typeof value !== "object")
    ? { type, identifier: values.join("|") }
    : undefined;
}

/** A create may learn its identifier only as it ends. Until a read has found that, the id names the request. */
async function identifierOf(api: Api, { identifier, request = "" }: Id): Promise<string | undefined> {
  if (identifier) return identifier;
  const event = await unless(["RequestTokenNotFoundException"], progressOf(api, request));
  if (event === undefined)
    throw new Terminal(
      "AWS no longer knows the request that was to create the resource. Delete this object with the deletion policy " +
        "retain and apply it again, naming the resource in adoption-fields if it exists",
      "CreateUnknown",
    );
  if (isRunning(event)) throw new Unavailable("AWS is still creating the resource", "CloudBusy");
  return metExisting(event) ? undefined : event.Identifier;
}

export async function read(settings: CallSettings, api: Api, id: Id): Promise<Resource<Members, Members> | undefined> {
  const { schema, tags, secretPaths } = settings;
  const { type } = schema;
  const identifier = await identifierOf(api, id);
  const live = identifier && (await getProperties(api, type, identifier));
  if (!identifier || !live) return undefined;
  const shown = secretPaths.reduce(without, live);
  const attributes = schema.readOnly.reduce((all: JsonObject, path) => withPath(all, path, getPath(shown, path)), {});
  const arn = [attributes.Arn, attributes[`${type.replace(/.*::/, "")}Arn`], identifier].find((each) =>
    String(each).startsWith("arn:"),
  );
  return {
    id: { type, identifier },
    spec: { type, properties: schema.readOnly.reduce(without, shown) },
    status: {
      identifier,
      // A key's own properties name it too.
      kmsKeys: type.startsWith("AWS::KMS::") ? [] : keysIn([settings.resolved?.properties ?? {}, shown]),
      properties: filterEntries(attributes, (name, value) => !mayHoldSecrets(qualified(schema, name), value)),
      ackResourceMetadata: { arn, ownerAccountID: api.account, region: api.region, partition: api.partition },
    },
    tags: tags?.toTags(live[tags.name]),
    reply: live,
  };
}

export async function create(
  settings: CallSettings,
  api: Api,
  spec: JsonObject,
  given: Tags,
  token: string,
): Promise<object> {
  const { schema, tags } = settings;
  const properties = withValues(asJsonObject(spec.properties), spec.secrets);
  const carried = tags && Object.keys(given).length > 0 ? { [tags.name]: tags.fromTags(given) } : {};
  const DesiredState = JSON.stringify({ ...properties, ...carried });
  const { ProgressEvent } = await api.client.createResource({
    TypeName: schema.type,
    DesiredState,
    ClientToken: token,
  });
  const id = idOf(schema, spec) ?? { type: schema.type, request: ProgressEvent?.RequestToken };
  return writeResult({ id, operation: operationOf(ProgressEvent), whole: true });
}

export function update(settings: CallSettings, api: Api, id: Id, change: Change): Promise<object> {
  const { whole, declared, paths = [], reply = {} } = change;
  const changed = paths.filter((path) => path.startsWith("properties."));
  const edited = changed.reduce((all: JsonObject, path) => withPath(all, path, getPath(whole, path)), {
    properties: reply,
  });
  return patch({ ...settings, resolved: declared }, api, id, reply, asJsonObject(edited.properties));
}

/** AWS's own tags cannot be written, and a handler leaves them alone if they are not mentioned. */
export async function writeTags(settings: CallSettings, api: Api, id: Id, { set, remove }: TagChange): Promise<object> {
  const { schema, tags } = settings;
  const live = await getProperties(api, schema.type, id.identifier ?? "");
  if (live === undefined || tags === undefined) return {};
  const kept = filterEntries(tags.toTags(live[tags.name]), (key) => !remove.includes(key) && !key.startsWith("aws:"));
  return patch(settings, api, id, live, { ...live, [tags.name]: tags.fromTags({ ...kept, ...set }) });
}

async function patch(settings: CallSettings, api: Api, id: Id, live: JsonObject, edited: JsonObject): Promise<object> {
  const operations = patchBetween(live, withUnshown(settings, edited));
  if (operations.length === 0) return {};
  const request = {
    TypeName: settings.schema.type,
    Identifier: id.identifier,
    PatchDocument: JSON.stringify(operations),
  };
  return writeResult({ operation: operationOf((await api.client.updateResource(request)).ProgressEvent) });
}

/**
 * AWS applies a patch to what a read shows, and hands the result to the type's handler. So every patch must add the
 * write-only properties, or the handler would take them for removed. Those that are also create-only it refuses.
 */
function withUnshown({ schema, resolved }: CallSettings, properties: JsonObject): JsonObject {
  const isUpdatable = (path: string): boolean => !schema.createOnly.some((fixed) => isWithin(path, fixed));
  const unshown = leavesOf(propertyFields(schema))
    .map(({ path }) => path)
    .filter(
      (path) => isUpdatable(path) && schema.writeOnly.some((other) => isWithin(other, path) || isWithin(path, other)),
    );
  if (resolved === undefined && unshown.length > 0)
    throw new Terminal("A write needs the values of spec.references and spec.secrets, which are not resolved");
  const declared = asJsonObject(resolved?.properties);
  const resent = unshown.filter((path) => (getPath(declared, path) ?? "") !== "");
  const secrets = filterEntries(asJsonObject(resolved?.secrets), (path) => isUpdatable(withoutPositions(path)));
  return withValues(
    resent.reduce((all, path) => withPath(all, path, getPath(declared, path)), properties),
    secrets,
  );
}

/** A path as a schema spells it. */
export function withoutPositions(path: string): string {
  return path.replace(/(?<=\.)\d+(?=\.|$)/g, "*");
}

export async function remove({ schema }: CallSettings, api: Api, id: Id): Promise<object> {
  const request = { TypeName: schema.type, Identifier: nonEmptyString(id.identifier) };
  return writeResult({ operation: operationOf((await api.client.deleteResource(request)).ProgressEvent) });
}
