/* The kind `ArmResource`, whose objects give the ARM type, the api-version and the body of any resource. */

import { checkNesting } from "../../kind/limits.ts";
import {
  asJsonObject,
  filterEntries,
  isJsonObject,
  type Json,
  type JsonObject,
  nonEmptyString,
} from "../../util/json.ts";
import { definitionOf } from "./arm-resource.ts";
import { type CallSettings, ignoredTagMatcher } from "./calls.ts";
import { RESOURCE_GROUP_OWNER } from "./common-fields.ts";
import { coversJson } from "./covers.ts";
import type { ArmKindDefinition } from "./definition.ts";
import { expandRules } from "./field-rules.ts";
import { type ArmField, type ArmMembers, type ArmRules, location, tags, text } from "./fields.ts";
import type { KnownTypes } from "./known-types.ts";
import { mayHoldSecrets, withoutSecrets } from "./secrets.ts";
import { mayTakeTags } from "./tags.ts";

/** Resource providers whose resources hold data, so that re-creating one empty would hide a loss. */
const LASTING =
  /^Microsoft\.(Storage|Sql|DBfor\w+|DocumentDB|Cache|KeyVault|ContainerRegistry|RecoveryServices|DataProtection|Kusto|NetApp|OperationalInsights|Compute\/(disks|snapshots))(\/|$)/i;

/** Paths in a body that grant access. Removing one only tightens access, so the removal is always applied. */
const GRANTS =
  /^(identity\.userAssignedIdentities|properties\.(accessPolicies|cors|securityRules|(networkAcls|networkRuleSet)\.(ip|ipv6|virtualNetwork|resourceAccess)Rules))(\.|$)/i;

/** An object beyond these limits is managed as one value, so that the claim's list of managed paths stays small. */
const MAX_DEPTH = 5;
const MAX_MEMBERS = 64;

function matching(pattern: RegExp, example: string): (value: Json) => string | undefined {
  return (value) => (pattern.test(String(value)) ? undefined : `must be written like ${example}`);
}

const CALL_OPTIONS: ArmMembers = {
  type: text("The resource's type, such as Microsoft.Network/routeTables.", {
    required: true,
    writeOnly: "request-only",
    validate: matching(/^[\w-]+(\.[\w-]+)+(\/[\w-]+)+$/, "Microsoft.Network/routeTables"),
  }),
  apiVersion: text("The api-version to call, such as 2024-03-01.", {
    required: true,
    writeOnly: "request-only",
    validate: matching(/^\d{4}-\d\d-\d\d[\w.-]*$/, "2024-03-01"),
  }),
};

const BODY: ArmField = { type: "object", description: "What to PUT, as ARM's reference has it.", wire: "", open: true };

/**
 * Defines the kind. `types` lets an object whose ARM type has a kind of its own be handled as that kind would handle
 * it.
 */
export function genericResource(types: KnownTypes): ArmKindDefinition {
  const specialize = (spec: JsonObject, managed: readonly string[], prefixes: readonly string[]): ArmKindDefinition => {
    const body = asJsonObject(spec.body);
    const call = {
      type: nonEmptyString(spec.type) ?? "",
      apiVersion: nonEmptyString(spec.apiVersion) ?? "",
      isIgnoredTag: ignoredTagMatcher(prefixes, body.tags),
    };
    return definitionFor(settingsOf(types, call, checkNesting(body) ? BODY : bodyField(body, managed)), spec);
  };
  const general = definitionFor(settingsOf(types, { type: "", apiVersion: "", isIgnoredTag: () => false }, BODY), {});
  return {
    ...general,
    specialize,
    azure: {
      ...general.azure,
      typeOf: ({ type }) => nonEmptyString(type) ?? "",
      defaultOwner: RESOURCE_GROUP_OWNER,
    },
  };
}

function definitionFor(settings: CallSettings, spec: JsonObject): ArmKindDefinition {
  return { ...definitionOf(settings, spec), group: "azure.moorline.dev" };
}

/** Takes tags, children, verbs, `lasting` and `writable` from the type's own kind if there is one, and otherwise guesses. */
function settingsOf(
  types: KnownTypes,
  call: Pick<CallSettings, "type" | "apiVersion" | "isIgnoredTag">,
  body: ArmField,
): CallSettings {
  // The unspecialized kind has no type, and is defined before the build has written the index of types.
  const known = call.type ? types.find(call.type) : undefined;
  const takesTags = known ? known.takesTags : mayTakeTags(call.type) && body.members?.location !== undefined;
  return {
    service: "arm",
    kind: "ArmResource",
    plural: "armresources",
    version: "v1alpha1",
    versions: ["v1alpha1"],
    description: "An Azure resource of any type.",
    owner: "any",
    fields: { ...CALL_OPTIONS, body },
    nestsProperties: true,
    shown: withoutSecrets,
    children: known?.children,
    undeletable: known?.undeletable,
    headOnly: known?.headOnly,
    writable: known && (async (reply) => (await types.load(known))?.writable?.(reply) ?? reply),
    lasting: known ? known.lasting : LASTING.test(call.type),
    tagsAt: takesTags ? "body.tags" : undefined,
    ...call,
  };
}

/**
 * The body has no schema, so its fields are those that the manifest declares now, and the managed paths of earlier
 * ones. Any of them may be what keeps the resource private or its data safe, so removing one leaves its live value.
 */
function bodyField(declared: JsonObject, managed: readonly string[]): ArmField {
  const members = membersOf(declared, below("body", managed), []);
  const known = expandRules({ location: location(), tags: { ...tags(), protects: false } });
  return {
    ...BODY,
    protects: true,
    loweredBy: 'the value that it should have, or "" for none',
    members: { ...members, ...filterEntries(known, (name) => name in members) },
  };
}

function below(name: string, paths: readonly string[]): string[] {
  return paths.filter((path) => path.startsWith(`${name}.`)).map((path) => path.slice(name.length + 1));
}

/** `above` is the path from the body to the object that has these members. */
function membersOf(declared: JsonObject, managed: string[], above: string[]): ArmMembers {
  const names = new Set([...Object.keys(declared), ...managed.map((path) => path.replace(/\..*/s, ""))]);
  const entries = [...names].map((name) => [name, fieldOf(declared[name], below(name, managed), [...above, name])]);
  return Object.fromEntries(entries);
}

function rulesOf(path: string[]): ArmRules {
  return {
    whenOmitted: "clear",
    satisfiedBy: coversJson,
    sensitive: (live: Json) => mayHoldSecrets(path, live),
    ...(GRANTS.test(path.join(".")) && { protects: false }),
  };
}

function fieldOf(declared: Json | undefined, managed: string[], path: string[]): ArmField {
  const common = rulesOf(path);
  if (declared === "" && managed.length > 0)
    return { type: "object", members: membersOf({}, managed, path), protects: false };
  if (Array.isArray(declared)) return { type: "list", ...common };
  if (!isJsonObject(declared) && ((declared ?? undefined) !== undefined || managed.length === 0))
    return { type: "string", ...common };
  const names = Object.keys(asJsonObject(declared));
  if (
    path.length === MAX_DEPTH ||
    names.length > MAX_MEMBERS ||
    names.some((name) => name === "" || name.includes("."))
  )
    return { type: "map", ...common };
  if (names.length + managed.length === 0) return { type: "object", ...common };
  return { type: "object", members: membersOf(asJsonObject(declared), managed, path) };
}
