import { Terminal } from "../../../kind/errors.ts";
import type { TagChange, Tags } from "../../../kind/kind.ts";
import { ignoreCase } from "../../../kind/normalize.ts";
import type { StringMap } from "../../../util/json.ts";
import type { SdkObject } from "../mapping.ts";
import { collect, memberAt, pagesOf } from "../paging.ts";
import { differenceOf } from "../sets.ts";
import type { ResourceContext } from "./context.ts";
import type { AnyAws, TagsData } from "./data.ts";
import type { AnyCall, AnyClient } from "./operations.ts";
import { type AnyObservedState, describe } from "./read.ts";
import { type InputSchema, send, tagsMemberOf } from "./requests.ts";

type AnyTags = TagsData<AnyClient, StringMap> & { field: string };

/** The kind's settings for tags, over its service's. Returns nothing if the kind takes no tags. */
export function tagsDataOf({ service, data, fields }: ResourceContext): AnyTags | undefined {
  if (data.tags === false) return undefined;
  const { field = fields.tags?.sdkName, ...calls } = { ...service.tags, ...data.tags };
  return field ? { ...calls, field } : undefined;
}

/** The tags of a resource that has just been read: by the call for them, or else from the read's reply. */
export async function readTags(
  context: ResourceContext,
  aws: AnyAws,
  id: StringMap,
  { arn, spec }: AnyObservedState,
): Promise<Tags | undefined> {
  const tags = tagsDataOf(context);
  if (tags === undefined) return undefined;
  if (tags.list === undefined) return toTags(spec[tags.field]);
  if (typeof tags.list === "function") return tags.list(aws, id, arn);
  return listTags(
    aws,
    tags.list,
    await tagRequest(context, aws, id, tags.list, async () => arn ?? findArn(context, aws, id)),
  );
}

export async function listTags(aws: AnyAws, { op, at }: AnyCall, request: SdkObject): Promise<Tags> {
  const pages = await collect(pagesOf(aws.client, op, request));
  return Object.fromEntries(pages.flatMap((page) => Object.entries(toTags(memberAt(page, at)))));
}

/** A reply has tags as a map, or as a list of pairs under the service's own names. */
function toTags(tags: unknown): Tags {
  if (!Array.isArray(tags)) return { ...Object(tags) };
  const memberOf = (pair: object, pattern: RegExp): string =>
    String(Object.entries(pair).find(([name]) => pattern.test(name))?.[1] ?? "");
  return Object.fromEntries(tags.map((pair) => [memberOf(pair, /key$/i), memberOf(pair, /value$/i)]));
}

export async function writeTags(
  context: ResourceContext,
  aws: AnyAws,
  id: StringMap,
  { set, remove: unwanted }: TagChange,
): Promise<void> {
  const { add, remove, keysIgnoreCase } = tagsDataOf(context) ?? {};
  const keys = keysIgnoreCase ? differenceOf(Object.keys(set), unwanted, ignoreCase).removed : unwanted;
  if (add === undefined || remove === undefined) throw new Error(`${context.name} has no calls that write tags`);
  const call = async (op: string, valuesOf: (schema: InputSchema) => SdkObject): Promise<unknown> => {
    const request = await tagRequest(context, aws, id, { op }, () => findArn(context, aws, id));
    return send(aws, op, { ...request, ...valuesOf(await context.schemaOf(op)) });
  };
  if (Object.keys(set).length > 0)
    await (typeof add === "function" ? add(aws, id, set) : call(add, (schema) => tagsMemberOf(add, schema, set)));
  if (keys.length > 0)
    await (typeof remove === "function"
      ? remove(aws, id, keys)
      : call(remove, (schema) => ({ [keysMemberOf(remove, schema)]: keys })));
}

function keysMemberOf(op: string, schema: InputSchema): string {
  const member = memberLike(schema, /^tagkey(s|list)$/i);
  if (member === undefined) throw new Terminal(`${op} has no member for tag keys. Make tags.remove a function`);
  return member;
}

/** The member of a tag call that takes the resource's ARN. */
export function taggedMemberOf(schema: InputSchema): string | undefined {
  return memberLike(schema, /^resource(arn|name)?$/i);
}

function memberLike(schema: InputSchema, pattern: RegExp): string | undefined {
  return Object.keys(schema).find((name) => pattern.test(name));
}

async function tagRequest(
  context: ResourceContext,
  aws: AnyAws,
  id: StringMap,
  call: AnyCall,
  arnOf: () => Promise<string | undefined>,
): Promise<SdkObject> {
  const { arnAs, idAs } = tagsDataOf(context) ?? {};
  const member = idAs ? undefined : (arnAs ?? taggedMemberOf(await context.schemaOf(call.op)));
  return context.requestFor(aws, id, { idAs, ...call }, member ? { [member]: await arnOf() } : {});
}

/** An ARN that ends in a random part has to be read. */
async function findArn(context: ResourceContext, aws: AnyAws, id: StringMap): Promise<string | undefined> {
  const { read } = context.data;
  const member = typeof read === "object" ? read.arn : undefined;
  if (member !== undefined && member === context.id.assigned) return context.membersOf(id)[member] as string;
  return (
    context.arnOf(aws, id) ?? (member && (memberAt(await describe(context, aws, id), member) as string | undefined))
  );
}
