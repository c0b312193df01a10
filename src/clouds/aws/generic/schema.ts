/* A resource type's schema, as CloudFormation's registry has it. */

import { Terminal } from "../../../kind/errors.ts";
import { MINUTE, systemClock } from "../../../util/clock.ts";
import { asJsonObject, asList, getPath, type Json, type JsonObject, parseJson } from "../../../util/json.ts";
import { memoize } from "../../../util/memo.ts";
import { unless } from "../errors.ts";
import type { Api } from "./api.ts";

/** Paths are dotted, from the top of the properties. `*` stands for the items of a list. */
export interface TypeSchema {
  type: string;
  document: JsonObject;
  /** The properties whose values, joined by `|`, are a resource's identifier. */
  identifier: string[];
  createOnly: string[];
  readOnly: string[];
  writeOnly: string[];
  /** The properties that AWS may show otherwise than they were sent, each with the JSONata expression that says how. */
  transforms: Map<string, string>;
  /** The type's resources can be listed without naming a parent. */
  listable: boolean;
}

function pathOf(pointer: Json | undefined): string {
  return String(pointer)
    .replace(/^\/properties\//, "")
    .replaceAll("/", ".");
}

export function parseSchema(document: JsonObject): TypeSchema {
  const paths = (member: string): string[] => asList(document[member]).map(pathOf);
  const transforms = Object.entries(asJsonObject(document.propertyTransform));
  const list = getPath(document, "handlers.list");
  return {
    type: String(document.typeName),
    document,
    identifier: paths("primaryIdentifier"),
    createOnly: paths("createOnlyProperties"),
    readOnly: paths("readOnlyProperties"),
    writeOnly: paths("writeOnlyProperties"),
    transforms: new Map(transforms.map(([pointer, expression]) => [pathOf(pointer), String(expression)])),
    listable: list !== undefined && asList(getPath(asJsonObject(list), "handlerSchema.required")).length === 0,
  };
}

/** Follows a node's `$ref`, which always leads to one of the schema's own definitions. */
export function resolveNode({ document }: TypeSchema, node: Json | undefined): JsonObject {
  let resolved = asJsonObject(node);
  for (const seen = new Set<Json>(); resolved.$ref && !seen.has(resolved.$ref); ) {
    const { $ref, ...beside } = resolved;
    seen.add($ref);
    const target = getPath(document, String($ref).replace(/^#\//, "").replaceAll("/", "."));
    resolved = { ...asJsonObject(target), ...beside };
  }
  return resolved;
}

/** The property that holds the type's tags, if they can be changed. */
export function tagPropertyOf({ document }: TypeSchema): string | undefined {
  const {
    taggable = document.taggable,
    tagUpdatable,
    tagProperty = "/properties/Tags",
  } = asJsonObject(document.tagging);
  return taggable === false || tagUpdatable === false ? undefined : pathOf(tagProperty);
}

/** AWS adds properties to its types, so a schema is read again after this long. */
const MAX_AGE = 60 * MINUTE;

/** By client, since a type may be private to an account, or differ between regions. */
const caches = new WeakMap<object, { since: number; schemas: Map<string, Promise<TypeSchema>> }>();

export function schemaOf(api: Api, type: string): Promise<TypeSchema> {
  const now = systemClock.now();
  const known = caches.get(api.client);
  const cache = known && now - known.since < MAX_AGE ? known : { since: now, schemas: new Map() };
  caches.set(api.client, cache);
  return memoize(cache.schemas, type, () => describeType(api, type));
}

async function describeType({ client, region }: Api, TypeName: string): Promise<TypeSchema> {
  const reply = await unless(["TypeNotFoundException"], client.companion.describeType({ Type: "RESOURCE", TypeName }));
  if (reply === undefined)
    throw new Terminal(`AWS has no type ${TypeName} in ${region}. Mind the letter case`, "InvalidSpec");
  if (reply.ProvisioningType === "NON_PROVISIONABLE")
    throw new Terminal(`The Cloud Control API does not serve ${TypeName}`, "InvalidSpec");
  return parseSchema(asJsonObject(parseJson(reply.Schema ?? "")));
}
