import type { ObservedState } from "../../../kind/kind.ts";
import type { StringMap } from "../../../util/json.ts";
import type { AwsObservedState } from "../kind.ts";
import type { MappedMembers, SdkObject } from "../mapping.ts";
import { eachAt, firstWhere, memberAt } from "../paging.ts";
import type { ResourceContext } from "./context.ts";
import type { AnyAws, StateTable } from "./data.ts";

export type AnyObservedState = AwsObservedState<SdkObject, SdkObject, StringMap>;

const STATES = ["ready", "failed", "deleting", "scheduled"] as const;

/** The resource as the kind's read call returns it. A filter may match by prefix, so a list is searched for the id. */
export async function describe(context: ResourceContext, aws: AnyAws, id: StringMap): Promise<SdkObject | undefined> {
  const { read } = context.data;
  if (typeof read === "function") throw new Error(`${context.name} needs its read as data for this`);
  const items = eachAt(aws.client, read.op, await context.requestFor(aws, id, read), read.at);
  const wanted = Object.entries(context.membersOf(id));
  const isWanted = (item: SdkObject): boolean =>
    read.idAs === undefined || wanted.every(([member, value]) => (item[member] ?? value) === value);
  return firstWhere(items, (item) => isWanted(item) && !isGone(context, item));
}

/** Reads the resource, but for tags that take a call of their own. */
export async function read(
  context: ResourceContext,
  aws: AnyAws,
  id: StringMap,
): Promise<AnyObservedState | undefined> {
  const { read } = context.data;
  if (typeof read === "function") return read(aws, id);
  const item = await describe(context, aws, id);
  if (item === undefined) return undefined;
  const mapped = await read.map?.(item, aws, id);
  return {
    arn: read.arn ? (memberAt(item, read.arn) as string | undefined) : context.arnOf(aws, id),
    uid: read.uid && (memberAt(item, read.uid) as string | Date | undefined),
    ...stateOf(context, item),
    ...mapped,
    spec: { ...context.membersOf(id), ...item, ...membersFrom(context.fields, item), ...mapped?.spec },
    status: { ...item, ...mapped?.status },
  };
}

/** The members that the rule `from` finds elsewhere in the item. */
export function membersFrom(fields: MappedMembers, item: SdkObject): SdkObject {
  const moved = Object.values(fields).filter(({ from }) => from);
  return Object.fromEntries(moved.map(({ sdkName, from }) => [sdkName, memberAt(item, from)]));
}

/** Some services still describe a resource for a while after its deletion. */
export function isGone({ data: { read } }: ResourceContext, item: SdkObject): boolean {
  const table = typeof read === "object" && typeof read.state === "object" ? read.state : undefined;
  return table?.gone?.includes(String(memberAt(item, table.at))) === true;
}

export function stateOf(
  context: ResourceContext,
  item: SdkObject,
): Pick<AnyObservedState, "state" | "note"> | undefined {
  const state = typeof context.data.read === "object" ? context.data.read.state : undefined;
  return typeof state === "function" ? state(item) : state && stateIn(context, state, item);
}

/** The first ready value is the usual one, which needs no note. */
function stateIn(
  { name }: ResourceContext,
  table: StateTable<SdkObject>,
  item: SdkObject,
): Pick<ObservedState, "state" | "note"> {
  const value = String(memberAt(item, table.at) ?? table.ready?.[0]);
  const state = STATES.find((each) => table[each]?.includes(value)) ?? "busy";
  const reason = (table.reason && memberAt(item, table.reason)) || undefined;
  return { state, note: value === table.ready?.[0] ? undefined : String(reason ?? `The ${nounOf(name)} is ${value}`) };
}

/** A kind's name within a sentence: `NATGateway` becomes `NAT gateway`. */
function nounOf(kind: string): string {
  return kind.replace(/[A-Z][a-z]+/g, (word) => ` ${word.toLowerCase()}`).trim();
}
