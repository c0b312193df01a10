import { needed } from "../../../kind/identity.ts";
import type { Kind } from "../../../kind/kind.ts";
import { mapValues, type StringMap } from "../../../util/json.ts";
import { lastSegment, parseArn, resourceIn } from "../arn.ts";
import { type SdkObject, specName } from "../mapping.ts";
import type { ResourceContext } from "./context.ts";
import type { AnyAws } from "./data.ts";

/** The id that the spec names, if it does. */
export function idFromSpec(context: ResourceContext, aws: AnyAws, spec: SdkObject): StringMap | undefined {
  const { fromSpec, assigned } = context.id;
  if (fromSpec) return fromSpec(aws, spec);
  const id = assigned ? undefined : context.idIn(spec);
  return id && parsed(context, aws, id);
}

/** The id in a status that ACK or Moorline wrote. */
export function idFromStatus(
  context: ResourceContext,
  from: { arn?: string; status: SdkObject; spec: SdkObject },
): StringMap | undefined {
  const { fromStatus, assigned } = context.id;
  if (fromStatus) return fromStatus(from);
  if (assigned) {
    const value = isArn(assigned) ? from.arn : from.status[assigned];
    // A spec that names a parent by reference does not have it. A read then completes the id.
    return context.idIn({ ...from.spec, [assigned]: value }) ?? (value ? { [assigned]: String(value) } : undefined);
  }
  return from.arn ? context.idIn(membersInArn(context, from.arn)) : undefined;
}

export async function idFromAdoption(
  context: ResourceContext,
  aws: AnyAws,
  fields: StringMap,
  spec: SdkObject,
): Promise<StringMap | undefined> {
  if (context.id.fromAdoption) return context.id.fromAdoption(aws, fields, spec);
  const fallback = Object.keys(context.idMembers).length > 1 ? spec : {};
  const id = mapValues(context.idMembers, (member) => {
    const key = adoptionKeyOf(context, member);
    return nameIn(context, aws, needed(fields[key] ?? (fallback[member] as string | undefined), key));
  });
  return parsed(context, aws, id);
}

/** The adoption field that holds a member of the id. It has the name of that member's field. */
export function adoptionKeyOf({ id, fields, status }: ResourceContext, member: string): string {
  if (id.assigned !== member) return specName(fields, member);
  return isArn(member) ? "arn" : specName(status, member);
}

export function recoveryOf({ id, data }: ResourceContext): Kind["createRecovery"] {
  if (id.recovery) return id.recovery;
  if (id.fromSpec || id.key) return "key";
  if (typeof data.create === "object" && data.create.token) return "token";
  return id.find || id.scan ? "tag" : "manual";
}

function nameIn({ id: { aroundNameInArn }, service }: ResourceContext, aws: AnyAws, text: string): string {
  if (aroundNameInArn === undefined || !parseArn(text)) return text;
  return resourceIn(aws, service.actionPrefix ?? service.name, text).replace(aroundNameInArn, "");
}

function parsed({ id: { parse } }: ResourceContext, aws: AnyAws, id: StringMap): StringMap {
  return parse ? mapValues(id, (text) => parse(text, aws)) : id;
}

function isArn(member: string): boolean {
  return /arn$/i.test(member);
}

/** Reads the kind's `arn` template backwards. With no template, a key of one member is the ARN's last segment. */
function membersInArn({ data, idMembers }: ResourceContext, arn: string): SdkObject {
  if (typeof data.arn !== "string") return { [String(Object.values(idMembers)[0])]: lastSegment(arn) };
  const pattern = new RegExp(`^${data.arn.replace(/\{(\w+)\}/g, "(?<$1>.+?)")}$`);
  return pattern.exec(parseArn(arn)?.resource ?? "")?.groups ?? {};
}
