/* The kind `AwsResource`, whose objects give the CloudFormation type and the properties of any resource. */

import type { KindDescription, TagsDefinition } from "../../../kind/definition.ts";
import { Terminal } from "../../../kind/errors.ts";
import type { Field, Members } from "../../../kind/field.ts";
import { needed } from "../../../kind/identity.ts";
import type { Listed, OwnerQuery, Search } from "../../../kind/kind.ts";
import { MINUTE, SECOND } from "../../../util/clock.ts";
import { asJsonObject, getPath, isWithin, type JsonObject, nonEmptyString } from "../../../util/json.ts";
import { listSome } from "../../../util/text.ts";
import type { AwsKindDefinition } from "../definition.ts";
import { STORES_WITH_KEY } from "../dependencies.ts";
import { unless } from "../errors.ts";
import { findByOwner } from "../owner-scan.ts";
import { type Api, classify, createClient, getProperties, listIdentifiers, poll } from "./api.ts";
import { type CallSettings, create, idOf, read, remove, update, withoutPositions, writeTags } from "./calls.ts";
import { propertyFields, unknownPaths } from "./fields.ts";
import { withValues } from "./properties.ts";
import { schemaOf, type TypeSchema } from "./schema.ts";
import { type TagProperty, tagsOf } from "./tags.ts";

/** Types whose resources hold data, by the end of their names. Re-creating one empty would hide a loss. */
const LASTING =
  /(Bucket|Table|Database|Cluster|Instance|Volume|Snapshot|FileSystem|Key|Secret|Repository|Stream|Domain|Vault|LogGroup|UserPool|Store|ReplicationGroup|Cache|Workspace|Index|Collection|Keyspace|Namespace|Graph|Broker|Directory|Authority|Zone|EIP|Account)$/;

const FIELDS = {
  type: {
    type: "string",
    description: "The resource's type in CloudFormation, such as AWS::Logs::LogGroup.",
    required: true,
    immutable: true,
    immutableInCrd: true,
    validate: (type) => (/^\w+::\w+::\w+$/.test(String(type)) ? undefined : "must be written like AWS::Logs::LogGroup"),
  },
  properties: { type: "object", description: "Its properties, as CloudFormation's reference has them.", open: true },
  references: {
    type: "map",
    description: "By the dotted path of a property, the object that supplies its value.",
    items: { type: "string", reference: { field: "", path: "status.identifier" } },
    writeOnly: "request-only",
  },
  secrets: {
    type: "map",
    description: "By the dotted path of a property, the key of a Secret that supplies its value.",
    items: { type: "string", secret: true },
    writeOnly: true,
  },
} satisfies Members;

const STATUS: Members = {
  kmsKeys: {
    type: "list",
    description: "The KMS keys that its properties name. A Key is not deleted while it is among them.",
    items: { type: "string" },
    dependsOn: STORES_WITH_KEY,
  },
  identifier: { type: "string", description: "The resource's primary identifier." },
  properties: { type: "object", description: "The properties that AWS sets, such as an ARN.", open: true },
};

const COMMON = {
  group: "aws.moorline.dev",
  kind: "AwsResource",
  plural: "awsresources",
  description: "An AWS resource of any type that the Cloud Control API serves.",
  status: STATUS,
  preserveUnknownFields: true,
  lag: 10 * SECOND,
  mayOverride: true,
  anyType: true,
  tokenLifetime: 36 * 60 * MINUTE,
  classify,
  ack: {
    columns: [
      { name: "TYPE", field: "type" },
      { name: "IDENTIFIER", field: "status.identifier" },
    ],
  },
};

const AWS: AwsKindDefinition<Api["client"]>["aws"] = {
  name: "cloudcontrol",
  actionPrefix: "cloudformation",
  createClient,
  permissions: {
    reads: ["DescribeType", "GetResource", "GetResourceRequestStatus", "ListResources"],
    writes: ["CreateResource", "DeleteResource", "UpdateResource"],
    leftOut: "each type also needs the actions of its handlers, which its schema lists",
  },
};

function withoutSchema(): never {
  throw new Error("An AwsResource is called only with its type's schema");
}

/** Until the type's schema has been read, the kind only knows the object's references and Secrets. */
export const genericResource: AwsKindDefinition<Api["client"]> = {
  ...COMMON,
  aws: AWS,
  fields: FIELDS,
  identity: { adoptionKeys: ["identifier"], recovery: "token", fromAdoption: withoutSchema },
  read: withoutSchema,
  create: withoutSchema,
  delete: withoutSchema,
  async withSchema(api, declared, resolved) {
    const schema = await schemaOf(api, String(declared.type));
    const secretPaths = Object.keys(asJsonObject(declared.secrets));
    const hasInputs = secretPaths.length + Object.keys(asJsonObject(declared.references)).length > 0;
    const whole = resolved ? withReferences(resolved) : hasInputs ? undefined : declared;
    return definitionOf({ schema, tags: tagsOf(schema), secretPaths, resolved: whole }, declared);
  },
};

function withReferences(spec: JsonObject): JsonObject {
  const { references, ...rest } = spec;
  return { ...rest, properties: withValues(asJsonObject(spec.properties), references) };
}

function definitionOf(settings: CallSettings, declared: JsonObject): KindDescription<Api> {
  const { schema, tags } = settings;
  const { type } = schema;
  const named = withReferences({ ...declared, references: placeholdersFor(declared.references) });
  return {
    ...COMMON,
    fields: fieldsOf(settings),
    lasting: LASTING.test(type),
    identity: {
      adoptionKeys: ["identifier"],
      recovery: idOf(schema, named) ? "key" : "token",
      fromSpec: (_api, spec) => idOf(schema, spec),
      fromStatus: ({ identifier }) =>
        nonEmptyString(identifier) ? { type, identifier: String(identifier) } : undefined,
      fromAdoption: async (_api, { identifier }) => ({ type, identifier: needed(identifier, "identifier") }),
      find:
        tags && schema.listable && !idOf(schema, named) ? (api, query) => find(schema, tags, api, query) : undefined,
      list: (api) => list(schema, api),
    },
    resolveNames: async (_api, spec) => checked(settings, withReferences(spec)),
    read: (api, id) => read(settings, api, id),
    create: (api, spec, extras) => create(settings, api, spec, extras.tags, extras.token),
    update: [{ fields: ["properties", "references", "secrets"], write: (...args) => update(settings, ...args) }],
    delete: (api, id) => remove(settings, api, id),
    operations: { poll },
    tags: tags && taggingOf(settings, tags),
  };
}

function placeholdersFor(references: unknown): JsonObject {
  return Object.fromEntries(Object.keys(asJsonObject(references)).map((path) => [path, "known later"]));
}

function fieldsOf({ schema, tags, secretPaths }: CallSettings): Members {
  const members = propertyFields(schema);
  const own: Members = tags ? { [tags.name]: { type: Array.isArray(tags.fromTags({})) ? "list" : "map" } } : {};
  const isFixed = (path: string): boolean => schema.createOnly.some((fixed) => isWithin(withoutPositions(path), fixed));
  const secrets: Field = { ...FIELDS.secrets, immutable: secretPaths.length > 0 && secretPaths.every(isFixed) };
  return { ...FIELDS, secrets, properties: { type: "object", members: { ...members, ...own } } };
}

function taggingOf(settings: CallSettings, { name, toTags, fromTags }: TagProperty): TagsDefinition<Api> {
  return {
    field: `properties.${name}`,
    afterCreate: getPath(settings.schema.document, "tagging.tagOnCreate") === false,
    toTags,
    fromTags,
    write: (api, id, change) => writeTags(settings, api, id, change),
  };
}

/** Throws `Terminal` for a property that would be ignored, or for a secret that a read could show. */
function checked({ schema, secretPaths }: CallSettings, spec: JsonObject): JsonObject {
  const unknown = unknownPaths(
    propertyFields(schema),
    withValues(asJsonObject(spec.properties), placeholdersFor(spec.secrets)),
  );
  if (unknown.length > 0)
    throw new Terminal(`${schema.type} has no writable property ${listSome(unknown)}. Fix the manifest`, "InvalidSpec");
  const isShownInList = (path: string): boolean =>
    withoutPositions(path) !== path && !schema.writeOnly.some((other) => isWithin(withoutPositions(path), other));
  const exposed = secretPaths.filter((path) => isShownInList(path) || schema.identifier.includes(path));
  if (exposed.length > 0)
    throw new Terminal(
      `${listSome(exposed)} cannot come from a Secret, since status would show it. Fix spec.secrets`,
      "InvalidSpec",
    );
  return spec;
}

/** Some types need a parent to be listed, though their schemas do not say so. */
async function find({ type }: TypeSchema, tags: TagProperty, api: Api, query: OwnerQuery): Promise<Search> {
  const scanner = {
    kind: type,
    list: () => listIdentifiers(api, type),
    readTags: async (identifier: string) => tags.toTags((await getProperties(api, type, identifier))?.[tags.name]),
    isCandidate: async () => true,
  };
  const found = await unless(
    ["InvalidRequestException", "UnsupportedActionException"],
    findByOwner(api.client, scanner, query),
  );
  return {
    ids: (found?.ids ?? []).map((identifier) => ({ type, identifier })),
    unreadable: found?.unreadable ?? [type],
  };
}

async function* list({ type }: TypeSchema, api: Api): AsyncIterable<Listed> {
  for (const identifier of await listIdentifiers(api, type)) yield { fields: { identifier } };
}
