import { Terminal } from "../../../kind/errors.ts";
import type { Listed } from "../../../kind/kind.ts";
import { mapValues, type StringMap } from "../../../util/json.ts";
import { unless } from "../errors.ts";
import type { SdkObject } from "../mapping.ts";
import { collect, eachAt } from "../paging.ts";
import type { ResourceContext } from "./context.ts";
import type { AnyAws, ListRules } from "./data.ts";
import { adoptionKeyOf } from "./identity.ts";
import type { AnyCall, AnyClient } from "./operations.ts";
import { isGone } from "./read.ts";

type ListCall = AnyCall & ListRules<AnyClient, SdkObject>;

/** Yields the adoption fields of every resource. `firstKey` is the adoption key for a list's own `id`. */
export async function* list(context: ResourceContext, aws: AnyAws, firstKey: string): AsyncIterable<Listed> {
  const call = context.data.list;
  if (typeof call === "function") return yield* call(aws);
  const members = call.id ? [call.id] : Object.values(context.idMembers);
  const keyOf = (member: string): string => (call.id ? firstKey : adoptionKeyOf(context, member));
  const nameMember = String(members.at(-1));
  for await (const item of eachListed(context, aws, call, nameMember)) {
    const fields = call.fields
      ? call.fields(item, String(item[call.within?.as ?? ""] ?? ""))
      : Object.fromEntries(members.map((member) => [keyOf(member), String(item[member] ?? "")]));
    if (fields && !isGone(context, item)) yield { fields, managedBy: await managerOf(call, aws, item, nameMember) };
  }
}

/** The id of every resource. A listed resource of an id of one member has that member as its only adoption field. */
export async function listIds(context: ResourceContext, aws: AnyAws): Promise<StringMap[]> {
  const isSingle = Object.keys(context.idMembers).length === 1;
  const idOf = ({ fields }: Listed): StringMap =>
    mapValues(
      context.idMembers,
      (member) => (isSingle ? Object.values(fields)[0] : fields[adoptionKeyOf(context, member)]) ?? "",
    );
  return (await collect(list(context, aws, "id"))).map(idOf).filter((id) => Object.values(id).every(Boolean));
}

/** Finds the parents of an id that has only its assigned member. Returns nothing if no parent has such a resource. */
export async function completeId(context: ResourceContext, aws: AnyAws, id: StringMap): Promise<StringMap | undefined> {
  const { within, assigned = "" } = context.id;
  if (within === undefined || within.every((member) => member in id)) return id;
  const found = (await listIds(context, aws)).filter((each) => each[assigned] === id[assigned]);
  if (found.length > 1)
    throw new Terminal(`Several resources have the id ${id[assigned]}. Name one in the annotation adoption-fields`);
  return found[0];
}

/** Where a reply lists only names, each becomes an item with the one member `nameMember`. */
async function* eachListed(
  { errors }: ResourceContext,
  { client }: AnyAws,
  call: ListCall,
  nameMember: string,
): AsyncIterable<SdkObject> {
  const { within, unsupported = [] } = call;
  async function* itemsIn(parent: SdkObject): AsyncIterable<SdkObject> {
    for await (const listed of eachAt(client, call.op, { ...call.with, ...parent }, call.at))
      yield { ...(typeof listed === "string" ? { [nameMember]: listed } : listed), ...parent };
  }
  if (within === undefined) return yield* itemsIn({});
  for await (const parent of eachAt(client, within.op, { ...within.with }, within.at)) {
    const items = collect(itemsIn({ [within.as]: within.name ? parent[within.name] : parent }));
    yield* (await unless([...errors.absent, ...unsupported], items)) ?? [];
  }
}

async function managerOf(
  { managedBy = {} }: ListCall,
  aws: AnyAws,
  item: SdkObject,
  nameMember: string,
): Promise<string | undefined> {
  if (typeof managedBy === "function") return managedBy(item, aws);
  return Object.keys(managedBy).find((service) => managedBy[service]?.test(String(item[nameMember] ?? "")));
}
