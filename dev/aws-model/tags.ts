/* Tags, in whichever form an operation has them. */

import type { NormalizedSchema } from "@smithy/core/schema";
import type { SdkObject } from "../../src/clouds/aws/mapping.ts";
import type { StringMap } from "../../src/util/json.ts";

/** A description gives a member of another name the alias `Tags`. */
export const TAGS_MEMBER = /^(tags|tags?List|tagsToAdd)$/i;

export type TagVerb = "add" | "remove" | "list";

const TAG_OPERATIONS: [TagVerb, RegExp][] = [
  ["add", /^(TagResource|TagDeliveryStream|CreateTags|CreateOrUpdateTags|AddTags\w*)$/],
  ["remove", /^(UntagResource|UntagDeliveryStream|DeleteTags|RemoveTags\w*)$/],
  ["list", /^(ListTags\w*|GetTags|DescribeTags)$/],
];

export function tagVerbOf(operation: string): TagVerb | undefined {
  return TAG_OPERATIONS.find(([, pattern]) => pattern.test(operation))?.[0];
}

/** CloudFront wraps every list in an object. */
function unwrapped(value: unknown): unknown {
  return Array.isArray(Object(value).Items) ? Object(value).Items : value;
}

export function tagsIn(input: SdkObject): StringMap {
  const tags = unwrapped(Object.entries(input).find(([name]) => TAGS_MEMBER.test(name))?.[1]);
  if (!Array.isArray(tags)) return { ...Object(tags) };
  return Object.fromEntries(tags.map((pair) => pairOf(Object.keys(pair)).map((name) => pair[name] ?? "")));
}

/** The keys that a request removes. A few APIs take whole tags. */
export function tagKeysIn(input: SdkObject): string[] {
  const keys = unwrapped(Object.entries(input).find(([name]) => /TagKey|TagsToRemove/i.test(name))?.[1]);
  return Array.isArray(keys) ? keys : Object.keys(tagsIn(input));
}

export function tagsAs(schema: NormalizedSchema, tags: StringMap): unknown {
  if (schema.isMapSchema()) return tags;
  if (schema.isStructSchema()) return { Items: tagsAs(schema.getMemberSchema("Items"), tags) };
  const members = schema.getValueSchema().getMemberSchemas();
  // CloudTrail lists resources, each with its tags.
  const nested = Object.entries(members).find(([name]) => TAGS_MEMBER.test(name));
  if (nested) return [{ [nested[0]]: tagsAs(nested[1], tags) }];
  const [key = "", value = ""] = pairOf(Object.keys(members));
  return Object.entries(tags).map((tag) => ({ [key]: tag[0], [value]: tag[1] }));
}

function pairOf(names: string[]): string[] {
  return [/key$/i, /value$/i].map((pattern) => names.find((name) => pattern.test(name)) ?? "");
}
