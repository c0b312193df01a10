import type { Tags } from "../../../kind/kind.ts";
import { OWNER_TAG } from "../../../kind/tags.ts";
import { asJsonObject, asList, isJsonObject, type Json, mapValues } from "../../../util/json.ts";
import { resolveNode, type TypeSchema, tagPropertyOf } from "./schema.ts";

/** Where a type has its tags, and in which form. */
export interface TagProperty {
  name: string;
  toTags(value: Json | undefined): Tags;
  fromTags(tags: Tags): Json;
}

/** Returns nothing unless the tags are a top-level map, or list of keys and values. Others count as plain properties. */
export function tagsOf(schema: TypeSchema): TagProperty | undefined {
  const name = tagPropertyOf(schema);
  const node = resolveNode(schema, name && asJsonObject(schema.document.properties)[name]);
  if (name === undefined || [...schema.createOnly, ...schema.writeOnly, ...schema.readOnly].includes(name))
    return undefined;
  const members = Object.keys(asJsonObject(resolveNode(schema, node.items).properties)).sort();
  if (members.join() === "Key,Value")
    return {
      name,
      toTags,
      fromTags: (tags) => Object.entries(renamed(tags, ANOTHER, OWN)).map(([Key, Value]) => ({ Key, Value })),
    };
  const isMap = node.type === "object" && node.properties === undefined;
  return isMap ? { name, toTags, fromTags: (tags) => renamed(tags, ANOTHER, OWN) } : undefined;
}

function toTags(value: Json | undefined): Tags {
  const items = asList(value).map(asJsonObject);
  const tags = isJsonObject(value) ? value : Object.fromEntries(items.map(({ Key, Value }) => [Key, Value ?? ""]));
  return renamed(mapValues(tags, String), OWN, ANOTHER);
}

const OWN = "AwsResource:";
const ANOTHER = "AnotherKind:";

/**
 * The owner tag does not say what kind its object has, and a resource may have a kind of its own. So in AWS the name of
 * an AwsResource has a prefix, and for the engine every other name has one.
 */
function renamed(tags: Tags, dropped: string, added: string): Tags {
  const rename = (name: string): string => (name.startsWith(dropped) ? name.slice(dropped.length) : added + name);
  return mapValues(tags, (value, key) => (key === OWNER_TAG ? value.replace(/(?<=\/)[^/]+$/, rename) : value));
}
