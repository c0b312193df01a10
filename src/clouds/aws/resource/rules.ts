/* Completes the rules that a kind states with those that follow from the rest of its data. */
import type { Rules } from "../../../kind/field.ts";
import type { RulesOf } from "../kind.ts";
import type { LooseRules, SdkObject } from "../mapping.ts";
import type { AnyData } from "./data.ts";

/** Turns each dotted key into nested `members`. */
export function expandPaths(rules: LooseRules = {}): LooseRules {
  const expanded = Object.fromEntries(Object.entries(rules).filter(([path]) => !path.includes(".")));
  for (const [path, rule] of Object.entries(rules)) {
    const [first = "", ...rest] = path.split(".");
    if (rest.length === 0) continue;
    const members: LooseRules = { ...expanded[first]?.members, [rest.join(".")]: rule };
    expanded[first] = { ...expanded[first], members: members as RulesOf<SdkObject> };
  }
  return expanded;
}

export function idDataOf({ id }: AnyData): Exclude<AnyData["id"], string> {
  return typeof id === "string" ? { key: id } : id;
}

export function keyMembersOf(data: AnyData): string[] {
  return [idDataOf(data).key ?? []].flat();
}

/** The members that the update groups name. */
export function namedInUpdates({ update = [] }: AnyData): string[] {
  return update.flatMap((group) => {
    if ("setting" in group) return [group.setting];
    if ("members" in group) return [group.members];
    return group.fields === "others" ? [] : group.fields;
  });
}

/** The rules that a top-level member of the spec has unless it states otherwise. `tags` is the member for tags. */
export function impliedRules(data: AnyData, member: string, field: Rules, tags: string | undefined): Rules {
  if (typeof data.create === "object" && data.create.token === member) return { writeOnly: "request-only" };
  if (member === tags || field.writeOnly === "request-only") return {};
  const updatesOthers = data.update?.some((group) => "fields" in group && group.fields === "others");
  const isWritten = updatesOthers || namedInUpdates(data).includes(member);
  const isInId = [...keyMembersOf(data), ...(idDataOf(data).within ?? [])].includes(member);
  return isWritten && !isInId ? {} : { immutable: true };
}
