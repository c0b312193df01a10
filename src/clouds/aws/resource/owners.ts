/* Two reads of owner tags: a scan of all resources of a kind, and the tag of a resource's parent. */
import type { OwnerQuery, Search, Tags } from "../../../kind/kind.ts";
import type { StringMap } from "../../../util/json.ts";
import { unless } from "../errors.ts";
import type { SdkObject } from "../mapping.ts";
import { findByOwner, type Scanner } from "../owner-scan.ts";
import { readOwnerOf } from "../parent-owner.ts";
import type { ResourceContext } from "./context.ts";
import type { AnyAws } from "./data.ts";
import { listIds } from "./list.ts";
import { type AnyObservedState, describe, read, stateOf } from "./read.ts";
import { listTags, readTags, taggedMemberOf, tagsDataOf } from "./tags.ts";

/** The kind's `find`, from its `scan`. A scanner has an id as its values, with a line break between them. */
export async function findByScan(context: ResourceContext, aws: AnyAws, query: OwnerQuery): Promise<Search> {
  const { name: kind, id, idMembers, errors } = context;
  const idOf = (text: string): StringMap =>
    Object.fromEntries(text.split("\n").map((value, index) => [Object.keys(idMembers)[index], value]));
  const listAll = async (): Promise<string[]> =>
    (await listIds(context, aws)).map((each) => Object.values(each).join("\n"));
  const { isCandidate = (item: SdkObject): boolean => stateOf(context, item)?.state !== "deleting" } = id.scan ?? {};
  const scanner: Scanner = {
    kind,
    list: () => id.scan?.list?.(aws.client) ?? listAll(),
    readTags: (text) => unless(errors.absent, tagsOf(context, aws, idOf(text))),
    async isCandidate(text, asked) {
      const item = await unless(errors.absent, describe(context, aws, idOf(text)));
      return item !== undefined && isCandidate(item, asked);
    },
  };
  const { ids, unreadable } = await findByOwner(aws.client, scanner, query);
  return { ids: ids.map(idOf), unreadable };
}

/** The resource is read only if no call of its own lists its tags. */
async function tagsOf(context: ResourceContext, aws: AnyAws, id: StringMap): Promise<Tags | undefined> {
  const unread: AnyObservedState = { arn: context.arnOf(aws, id), spec: {}, status: {} };
  const observed = tagsDataOf(context)?.list ? unread : await read(context, aws, id);
  return observed && (observed.tags ?? readTags(context, aws, id, observed));
}

export function readParentOwner(
  context: ResourceContext,
  aws: AnyAws,
  name: string | undefined,
): Promise<string | undefined> {
  const { absent = context.service.errors?.absent ?? [], readTags } = context.data.parent ?? {};
  return readOwnerOf(
    { absent, readTags: readTags ?? ((_client, parent) => readByService(context, aws, parent)) },
    aws.client,
    name,
  );
}

async function readByService(context: ResourceContext, aws: AnyAws, parent: string): Promise<Tags> {
  const call = context.service.tags?.list;
  if (typeof call !== "object") throw new Error(`The parent of ${context.name} needs readTags`);
  const member = call.idAs ?? context.service.tags?.arnAs ?? taggedMemberOf(await context.schemaOf(call.op));
  return listTags(aws, call, { ...call.with, [String(member)]: parent });
}
