/* Fills an operation's output from items. Pure. */

import type { NormalizedSchema } from "@smithy/core/schema";
import type { SdkObject } from "../../src/clouds/aws/mapping.ts";
import { mapValues, type StringMap } from "../../src/util/json.ts";
import { hasType } from "./check.ts";
import { TAGS_MEMBER, tagsAs } from "./tags.ts";

/** An item as one reply sees it. */
export interface View {
  item: SdkObject;
  tags: StringMap;
  aliases: StringMap;
  /** The members that name the resource, its own name first. */
  names: string[];
}

const PAGE_TOKEN = /^(next)?(token|marker|pageToken)$/i;

export function memberOf(object: SdkObject, name: string): unknown {
  return object[name in object ? name : (Object.keys(object).find((each) => sameName(each, name)) ?? name)];
}

export function sameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

/** The reply about one resource. If the structure does not name the resource itself, a member of it that does wraps it. */
export function renderOne(schema: NormalizedSchema, view: View, noun: string): SdkObject {
  return structureOf(schema, (name, member) => {
    const value = memberOf(view.item, view.aliases[name] ?? name);
    if (value !== undefined && hasType(member, value)) return project(member, value);
    if (TAGS_MEMBER.test(view.aliases[name] ?? name)) return tagsAs(member, view.tags);
    const mayWrap = !namesResource(schema, view) || sameName(name, noun);
    const inner = member.isListSchema() ? member.getValueSchema() : member;
    if (!mayWrap || !inner.isStructSchema() || !(sameName(name, noun) || namesResource(inner, view))) return undefined;
    const wrapper = renderOne(inner, view, "");
    return member.isListSchema() ? [wrapper] : wrapper;
  });
}

function namesResource(schema: NormalizedSchema, { names, aliases }: View): boolean {
  return Object.keys(schema.getMemberSchemas()).some((member) =>
    names.some((name) => sameName(aliases[member] ?? member, name)),
  );
}

/** The first page has one item, so that a caller that does not page misses the others. */
export function renderPage(schema: NormalizedSchema, views: View[], input: SdkObject, noun: string): SdkObject {
  const members = Object.entries(schema.getMemberSchemas());
  const lists = members.filter(([name, member]) => member.isListSchema() && !/fail|error|unprocessed/i.test(name));
  const [name, list] = lists.find(([, member]) => member.getValueSchema().isStructSchema()) ?? lists[0] ?? [];
  if (name === undefined || list === undefined) {
    const [wrapper = "", inner = schema] = members.find(([, member]) => member.isStructSchema()) ?? [];
    return inner === schema ? {} : { [wrapper]: renderPage(inner, views, input, noun) };
  }
  const tokens = members.map(([each]) => each).filter((each) => PAGE_TOKEN.test(each));
  const token = tokens.find((each) => /^next/i.test(each)) ?? tokens[0];
  const isFirst = !Object.keys(input).some((each) => PAGE_TOKEN.test(each));
  const page = token === undefined ? views : isFirst ? views.slice(0, 1) : views.slice(1);
  const item = list.getValueSchema();
  return {
    [name]: page.map((view) => (item.isStructSchema() ? renderOne(item, view, noun) : view.item[view.names[0] ?? ""])),
    ...(token && isFirst && views.length > 1 && { [token]: "second-page" }),
  };
}

/** What the schema has of a value. Requests and replies often have types of their own for one thing. */
function project(schema: NormalizedSchema, value: unknown): unknown {
  if (value === undefined || !hasType(schema, value)) return undefined;
  if (schema.isDocumentSchema()) return value;
  if (schema.isStructSchema())
    return structureOf(schema, (name, inner) => project(inner, memberOf(Object(value), name)));
  if (Array.isArray(value)) return value.flatMap((item) => [project(schema.getValueSchema(), item)]).filter(isDefined);
  return schema.isMapSchema() ? mapValues(Object(value), (item) => project(schema.getValueSchema(), item)) : value;
}

function structureOf(schema: NormalizedSchema, get: (name: string, member: NormalizedSchema) => unknown): SdkObject {
  const entries = Object.entries(schema.getMemberSchemas()).map(([name, member]) => [name, get(name, member)]);
  return Object.fromEntries(entries.filter(([, value]) => isDefined(value)));
}

function isDefined(value: unknown): boolean {
  return value !== undefined;
}
