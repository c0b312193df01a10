import type { Tags } from "../../../kind/kind.ts";
import { writeResult } from "../../../kind/write-result.ts";
import type { StringMap } from "../../../util/json.ts";
import type { AwsDeletion } from "../kind.ts";
import type { SdkObject } from "../mapping.ts";
import { memberAt } from "../paging.ts";
import type { ResourceContext } from "./context.ts";
import type { AnyAws } from "./data.ts";
import { idFromSpec } from "./identity.ts";
import { omittingEmpty, requestOf, send, tagsMemberOf, toCall } from "./requests.ts";
import { tagsDataOf } from "./tags.ts";

/** Sends each member of the spec that the operation takes. The engine updates the others afterwards. */
export async function create(
  context: ResourceContext,
  aws: AnyAws,
  spec: SdkObject,
  extras: { tags: Tags; token: string },
): Promise<unknown> {
  if (typeof context.data.create === "function") return context.data.create(aws, spec, extras);
  const call = toCall(context.data.create);
  const schema = await context.schemaOf(call.op);
  const tags = tagsDataOf(context);
  const named = context.id.assigned ? undefined : idFromSpec(context, aws, spec);
  const request = requestOf(schema, {
    ...call.with,
    ...(call.token && { [call.token]: extras.token }),
    ...context.renamedFor(schema, { ...omittingEmpty(spec, call.omitEmpty), ...(named && context.membersOf(named)) }),
    ...(tags && !tags.afterCreate && (tags.inCreate?.(extras.tags) ?? tagsMemberOf(call.op, schema, extras.tags))),
    ...call.input?.(spec, aws),
  });
  const created: SdkObject = Object(memberAt(await send(aws, call.op, request), call.at));
  const id = named ?? context.idIn({ ...spec, ...created });
  if (id === undefined) throw new Error(`The reply to ${call.op} has no id`);
  return writeResult({ id, uid: call.uid && (memberAt(created, call.uid) as string | Date | undefined) });
}

export function remove(
  context: ResourceContext,
  aws: AnyAws,
  id: StringMap,
  deletion: AwsDeletion<SdkObject>,
): Promise<unknown> {
  const { delete: call } = context.data;
  return typeof call === "function" ? call(aws, id, deletion) : context.call(aws, id, toCall(call));
}
