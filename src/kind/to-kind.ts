import { type JsonObject, mapValues } from "../util/json.ts";
import { timestamp } from "../util/text.ts";
import { type AckFacts, FACTS, type KindDescription, type TagsDefinition } from "./definition.ts";
import { leavesOf, type Members, rootOf } from "./field.ts";
import { identityMembersOf, pickId } from "./identity.ts";
import type { Kind, Tagging, UpdateGroup } from "./kind.ts";
import { OWNER_TAG, tagCodec } from "./tags.ts";
import { valuesIn } from "./values.ts";
import { writeResultIn } from "./write-result.ts";

/** Fills in all that a definition leaves out. The result is the only form of a kind that the engine knows. */
export function toKind<Api>(definition: KindDescription<Api>): Kind<Api> & { ack?: AckFacts } {
  const { group, version = "v1alpha1", kind, plural, description, status = {}, lag = 0, ack } = definition;
  const { identity = {}, tags, operations, restore, specialize, withSchema, classify = () => "retry" } = definition;
  const fields = fieldsOf(definition);
  const identityMembers = identityMembersOf(definition);
  const result: Kind<Api> & { ack?: AckFacts } = {
    ...Object.fromEntries(FACTS.map((name) => [name, definition[name]])),
    ...identityMembers,
    ...callsOf(definition, identityMembers),
    group,
    version,
    kind,
    plural,
    description,
    fields,
    statusFields: status,
    lag,
    ack,
    classify,
    find: identity.find,
    aliases: identity.aliases,
    canonicalId: identity.canonicalId,
    versionFromStatus: identity.versionFromStatus,
    updateGroups: updateGroupsOf(definition),
    tagging: tags && taggingOf(tags, fields),
    poll: operations?.poll,
    withSchema: withSchema && (async (...object) => toKind(await withSchema(...object))),
    restore: restore && (async (api, id) => void (await restore(api, id))),
  };
  if (specialize)
    result.specialize = (...object) => {
      const specialized = specialize(...object);
      return specialized === definition ? result : toKind(specialized);
    };
  return result;
}

function fieldsOf({ fields, key }: KindDescription<never>): Members {
  if (key === undefined) return fields;
  return mapValues(fields, (field, name) =>
    key.includes(name) ? { ...field, required: true, immutable: true } : field,
  );
}

/** A creation time is compared to the second, because a create's reply may give it more finely than reads do. */
function uidOf(uid: string | Date | undefined): string | undefined {
  return uid instanceof Date ? timestamp(uid) : uid;
}

function pruned({ preserveUnknownFields }: KindDescription<never>, members: Members, values: JsonObject): JsonObject {
  return preserveUnknownFields ? values : valuesIn(members, values);
}

function callsOf<Api>(
  definition: KindDescription<Api>,
  { idFromSpec }: Pick<Kind<Api>, "idFromSpec">,
): Pick<Kind<Api>, "read" | "create" | "delete"> {
  const { kind, fields, status = {}, key = [] } = definition;
  return {
    async read(api, id) {
      const resource = await definition.read(api, id);
      if (!resource) return undefined;
      return {
        ...resource,
        uid: uidOf(resource.uid),
        spec: { ...pickId(key, id), ...pruned(definition, fields, resource.spec) },
        status: pruned(definition, status, resource.status ?? {}),
        state: resource.state ?? "ready",
      };
    },
    async create(api, { spec, ...extras }) {
      const reply = await definition.create(api, spec as Record<string, string>, extras);
      const { id = idFromSpec(api, spec), uid, operation, ...rest } = writeResultIn(reply);
      if (id === undefined) throw new Error(`The create of a ${kind} returned no id`);
      return { ...rest, id, uid: uidOf(uid), pending: operation };
    },
    delete:
      definition.delete &&
      (async (api, id, deletion) => writeResultIn(await definition.delete?.(api, id, deletion)).operation),
  };
}

function updateGroupsOf<Api>(definition: KindDescription<Api>): UpdateGroup<Api>[] {
  const { fields, key = [], tags, update = [] } = definition;
  const updatable = Object.keys(fields).filter((name) => !key.includes(name) && name !== tags?.field);
  const groups = Array.isArray(update) ? update : [{ fields: updatable, write: update }];
  return groups.map(({ fields: fieldNames, read, write, ...rest }) => ({
    ...rest,
    fieldNames: [...fieldNames],
    read: read && (async (api, id) => pruned(definition, fields, await read(api, id))),
    async write(api, id, change) {
      const { operation, version, status } = writeResultIn(await write(api, id, change));
      return { pending: operation, version, status };
    },
  }));
}

/** `tags.field` may name an object that has the tags within it, as a bucket's `tagging` has. */
function taggingOf<Api>({ write, ...tags }: TagsDefinition<Api>, fields: Members): Tagging<Api> {
  const leaf = leavesOf(fields).find(({ path }) => path === tags.field || rootOf(path) === tags.field);
  return {
    ownerKey: OWNER_TAG,
    ...tagCodec(leaf?.field),
    ...tags,
    field: leaf?.path ?? tags.field,
    write: async (api, id, change) => writeResultIn(await write(api, id, change)).operation,
  };
}
