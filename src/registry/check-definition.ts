import * as z from "zod";
import type { AwsKindDefinition } from "../clouds/aws/definition.ts";
import type { ArmKindDefinition } from "../clouds/azure/definition.ts";
import { type ArmRules, COMPARISONS } from "../clouds/azure/fields.ts";
import type { ArmKind } from "../clouds/azure/kind.ts";
import { FACTS, type KindDefinition } from "../kind/definition.ts";
import type { Field, Reference } from "../kind/field.ts";
import { mapValues } from "../util/json.ts";

const call = z.custom((value) => typeof value === "function", "must be a function");
const name = (pattern: RegExp, example: string): z.ZodString =>
  z.string().regex(pattern, `must be written like ${example}`);

const flag = z.boolean();
const apiVersion = name(/^\d{4}-\d\d-\d\d[\w.-]*$/, "2024-03-01");
const protects = z.union([flag, call]);

/** What each rule takes. The compiler demands an entry for every member of `Field`. */
const RULES: Record<keyof Field, z.ZodType> = {
  type: z.enum(["string", "integer", "number", "boolean", "timestamp", "object", "list", "map"]),
  description: z.string(),
  required: flag,
  members: z.lazy(() => members),
  items: z.lazy(() => field),
  default: z.json(),
  protects,
  keeps: call,
  loweredBy: z.string(),
  itemKey: z.string(),
  protectedItems: call,
  protectedEntries: z.record(
    z.string(),
    z.strictObject({ protects, default: z.optional(z.json()), loweredBy: z.optional(z.string()) }),
  ),
  whenOmitted: z.enum(["enforce", "enforce-if-created", "clear", "late-init"]),
  immutable: flag,
  immutableInCrd: flag,
  secret: flag,
  writeOnly: z.union([flag, z.literal("request-only")]),
  digest: z.strictObject({ path: z.string(), of: call }),
  sentAfterCreate: call,
  sensitive: z.union([flag, call]),
  neverAbridged: flag,
  marker: flag,
  volatile: flag,
  union: flag,
  open: flag,
  emptyIsValue: flag,
  deletionProtection: flag,
  stringOf: z.enum(["number", "boolean"]),
  unordered: flag,
  reference: z.strictObject({
    field: z.string(),
    target: z.optional(z.looseObject({ group: z.string(), kind: z.string() })),
    path: z.string(),
    afterCreate: z.optional(flag),
    dependsOn: z.optional(z.looseObject({})),
    copies: z.optional(flag),
    container: z.optional(flag),
  } satisfies Record<keyof Reference, z.ZodType>),
  dependsOn: z.looseObject({}),
  fromConfig: z.string(),
  stampedOnWrite: flag,
  issuedWith: z.union([z.string(), z.literal(true)]),
  normalize: call,
  satisfiedBy: call,
  mayBecome: call,
  mayDiscard: call,
  validate: call,
  ignoreWhen: call,
};

/** What `resource()` of an AWS service adds to a field. */
const SDK_RULES = { sdkName: z.string(), from: z.string(), to: z.string(), namesPrincipal: flag };

/** What the fields of `armResource` add. */
const ARM_RULES: Record<Exclude<keyof ArmRules, keyof Field>, z.ZodType> = {
  wire: z.string(),
  since: apiVersion,
  missingFrom: z.array(apiVersion),
  fromConfigSince: apiVersion,
  variant: z.strictObject({ key: z.string(), value: z.string() }),
  extendedBy: z.strictObject({ key: z.string(), values: z.optional(z.array(z.string())) }),
  byName: flag,
  supersededBy: z.array(z.string()),
  leftOutWhen: call,
  compareAs: z.enum(COMPARISONS),
  atomic: flag,
  identityMap: flag,
  codec: z.strictObject({ toWire: call, fromWire: call }),
};

const field: z.ZodType = z
  .strictObject({
    ...mapValues({ ...RULES, ...SDK_RULES, ...ARM_RULES }, (rule) => z.optional(rule)),
    type: RULES.type,
  } as typeof RULES)
  .refine(
    (given) => Object(given).open || (given.type === "object") === (given.members !== undefined),
    "needs members if, and only if, it is an object",
  )
  .refine(
    ({ type, items }) => ["list", "map"].includes(String(type)) === (items !== undefined),
    "needs items if, and only if, it is a list or a map",
  );

const members: z.ZodRecord<z.ZodString, z.ZodType> = z.record(name(/^[a-z][\w.-]*$/i, "retentionDays"), field);

function optionalCalls(...names: string[]): Record<string, z.ZodType> {
  return Object.fromEntries(names.map((each) => [each, z.optional(call)]));
}

const identity = z.strictObject({
  assigned: z.optional(z.string()),
  recovery: z.optional(z.enum(["key", "token", "tag", "manual"])),
  adoptionKeys: z.optional(z.array(z.string())),
  aliases: z.optional(z.strictObject({ list: call, resolve: call })),
  ...optionalCalls("fromSpec", "fromStatus", "fromAdoption", "find", "list", "versionFromStatus", "canonicalId"),
});

const updateGroup = z.strictObject({
  fields: z.array(z.string()).min(1),
  write: call,
  repairs: z.optional(z.union([flag, call], "must be true, false or a function")),
  ...optionalCalls("read", "isSensitive"),
});

const asoVersion = name(/^v(1|(1api|1beta)?\d{8}(preview)?)$/, "v1api20230101");
const exportSources = z.optional(z.record(z.string(), z.union([z.string(), call], "must be a path, or a function")));

const keys = z.strictObject({
  action: z.string(),
  names: z.array(z.string()),
  paged: z.optional(flag),
  expiresAt: z.optional(z.string()),
  fromReply: z.optional(call),
});

const errorPatterns = z.optional(
  z.array(z.union([z.string(), z.strictObject({ code: z.optional(z.string()), message: z.instanceof(RegExp) })])),
);

const writableStates = z.strictObject({ at: z.string(), states: z.array(z.string()) });

/** What `armResource` takes. The names and the fields are checked in the definition that it returns. */
const armKind = z
  .strictObject({
    service: z.string(),
    kind: z.unknown(),
    plural: z.unknown(),
    description: z.unknown(),
    fields: z.unknown(),
    type: name(/^[\w-]+(\.[\w-]+)+(\/[\w-]+)+$/, "Microsoft.Network/routeTables"),
    versions: z.array(asoVersion).min(1),
    version: asoVersion,
    hub: z.optional(asoVersion),
    apiVersion: z.optional(apiVersion),
    owner: z.optional(z.union([z.enum(["any", "tenant"]), z.looseObject({ group: z.string(), kind: z.string() })])),
    category: z.optional(z.string()),
    fixedName: z.optional(z.string()),
    nameFromConfig: z.optional(flag),
    undeletable: z.optional(flag),
    singleton: z.optional(flag),
    headOnly: z.optional(flag),
    untagged: z.optional(flag),
    status: z.optional(z.looseObject({})),
    errors: z.optional(z.strictObject({ transient: errorPatterns, terminal: errorPatterns })),
    writableIn: z.optional(writableStates),
    ownerWritableIn: z.optional(writableStates.extend({ reads: z.optional(flag) })),
    options: z.optional(z.looseObject({})),
    withoutConsent: z.optional(call),
    checkSpec: z.optional(call),
    whyUnusable: z.optional(call),
    whyFailed: z.optional(call),
    whyUndeletable: z.optional(call),
    completeReply: z.optional(call),
    completeUpdate: z.optional(call),
    updateAction: z.optional(call),
    childScope: z.optional(call),
    importing: z.optional(
      z.strictObject({
        whySkipped: z.optional(call),
        attachesTo: z.optional(call),
        query: z.optional(z.record(z.string(), z.string())),
        scopesOf: z.optional(call),
      }),
    ),
    repair: z.optional(call),
    delete: z.optional(call),
    lasting: z.optional(flag),
    children: z.optional(z.array(z.string())),
    nestsProperties: z.optional(flag),
    exports: z.optional(
      z.strictObject({
        configMaps: exportSources,
        secrets: exportSources,
        keys: z.optional(z.union([keys, z.array(keys)])),
        lookups: z.optional(z.record(z.string(), call)),
      }),
    ),
    operatorOptions: z.optional(members),
    defaultName: z.optional(call),
    resolveNames: z.optional(call),
    shown: z.optional(call),
    writable: z.optional(call),
    create: z.optional(call),
  } satisfies Record<keyof ArmKind, z.ZodType>)
  .refine(({ versions, version, hub = version }) => versions.includes(version) && versions.includes(hub), {
    path: ["versions"],
    error: "must include version and hub",
  })
  .refine(({ versions, apiVersion }) => !versions.includes("v1") || (versions.length === 1 && apiVersion), {
    path: ["versions"],
    error: "may have v1 only alone, and with an apiVersion",
  });

const definition = z
  .strictObject({
    ...Object.fromEntries(FACTS.map((each) => [each, z.optional(z.unknown())])),
    group: name(/^[a-z0-9-]+(\.[a-z0-9-]+)+$/, "flags.example.com"),
    kind: name(/^[A-Z][A-Za-z0-9]*$/, "FeatureFlag"),
    plural: name(/^[a-z][a-z0-9]*$/, "featureflags"),
    version: z.optional(z.string()),
    description: z.string(),
    fields: members,
    status: z.optional(members),
    key: z.optional(z.array(z.string()).min(1)),
    identity: z.optional(identity),
    lag: z.optional(z.number().nonnegative()),
    lasting: z.optional(flag),
    batched: z.optional(flag),
    preserveUnknownFields: z.optional(flag),
    ack: z.optional(z.looseObject({})),
    secretOutput: z.optional(z.looseObject({ field: z.string(), read: call })),
    read: call,
    create: call,
    update: z.optional(z.union([call, z.array(updateGroup)], "must be a function, or a list of update groups")),
    delete: z.optional(call),
    list: z.optional(call),
    tags: z.optional(z.looseObject({ field: z.string(), write: call })),
    operations: z.optional(z.strictObject({ poll: call })),
    connect: z.optional(call),
    ...optionalCalls("classify", "restore", "specialize", "withSchema"),
    aws: z.optional(
      z.looseObject({
        actionPrefix: z.string(),
        global: z.optional(flag),
        createClient: call,
        errors: z.optional(z.strictObject({ absent: z.array(z.string()), terminal: z.array(z.string()) })),
      }),
    ),
    azure: z.optional(z.looseObject({ data: z.optional(armKind) })),
  })
  .refine(({ azure, version = "v1alpha1" }) => azure !== undefined || /^v\d+((alpha|beta)\d+)?$/.test(version), {
    path: ["version"],
    error: "must be written like v1alpha1",
  })
  .refine(({ key, identity }) => key !== undefined || identity !== undefined, "needs a key or an identity")
  .refine((kind) => kind.delete !== undefined || Object(kind).singleton, {
    path: ["delete"],
    error: "must be a function",
  })
  .refine(({ identity, status = {} }) => !identity?.assigned || Object(status[identity.assigned]).type === "string", {
    path: ["identity", "assigned"],
    error: "must name a status field of the type string",
  })
  .refine(
    ({ connect, aws, azure }) => [connect, aws, azure].filter(Boolean).length === 1,
    "needs either connect or aws",
  )
  .refine(({ key = [], fields }) => key.every((each) => Object(fields[each]).type === "string"), {
    path: ["key"],
    error: "must name fields of the type string",
  })
  .refine(({ key = [], fields }) => !key.some((each) => Object(fields[each]).secret), {
    path: ["key"],
    error: "must name no secret field, since the claim shows the key",
  });

type PluginDefinition = KindDefinition | AwsKindDefinition | ArmKindDefinition;

/** A plugin may be plain JavaScript, so its definitions are checked as they load. */
export function checkDefinition(candidate: unknown): PluginDefinition {
  const issues = definition.safeParse(candidate).error?.issues ?? [];
  if (issues.length === 0) return candidate as PluginDefinition;
  const faults = issues.map(
    ({ path, message }) => `${path.join(".").replace(/^azure\.data\.?/, "") || "the kind"}: ${message}`,
  );
  throw new Error(`${Object(candidate).kind ?? "A kind"} is not well defined (${faults.join("; ")})`);
}
