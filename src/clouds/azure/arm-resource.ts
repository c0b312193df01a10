import { checkNesting } from "../../engine/limits.ts";
import { asFields, asText, type Fields, isFields, type Json } from "../../support/json.ts";
import { type AzureKind, type Calling, ignoring, kindOf } from "./adapt.ts";
import { coversJson } from "./covers.ts";
import { type ArmField, type ArmMembers, location, tags, text } from "./fields.ts";
import { sameName } from "./id.ts";
import { azureKind } from "./kind.ts";
import { armKinds } from "./kinds/all.ts";

/** Providers whose resources hold data, so that an empty replacement would hide a loss. */
const LASTING =
  /^Microsoft\.(Storage|Sql|DBfor\w+|DocumentDB|Cache|KeyVault|ContainerRegistry|RecoveryServices|DataProtection|Kusto|NetApp|OperationalInsights|Compute\/(disks|snapshots))(\/|$)/i;

const INTRINSIC = /^Microsoft\.Storage\/storageAccounts\/\w+Services$/i;

/** Beyond these an object is held as one value, which keeps the claim small. */
const DEEPEST_MEMBER = 5;
const MOST_MEMBERS = 64;

function matching(pattern: RegExp, example: string): (value: Json) => string | undefined {
  return (value) => (pattern.test(String(value)) ? undefined : `must be written like ${example}`);
}

const CALL_OPTIONS: ArmMembers = {
  type: text("The resource's type, such as Microsoft.Network/routeTables.", {
    required: true,
    callOption: true,
    check: matching(/^[\w-]+(\.[\w-]+)+(\/[\w-]+)+$/, "Microsoft.Network/routeTables"),
  }),
  apiVersion: text("The api-version to call, such as 2024-03-01.", {
    required: true,
    callOption: true,
    check: matching(/^\d{4}-\d\d-\d\d[\w.-]*$/, "2024-03-01"),
  }),
};

const BODY: ArmField = { type: "object", description: "What to PUT, as ARM's reference has it.", wire: "", open: true };

function kindFor(call: Pick<Calling, "type" | "apiVersion" | "isIgnoredTag">, body: ArmField): AzureKind {
  const known = armKinds.find(({ type }) => sameName(type, call.type));
  const kind = kindOf({
    ...{ service: "arm", kind: "ArmResource", plural: "armresources", version: "v1alpha1", versions: ["v1alpha1"] },
    description: "An Azure resource of any type.",
    owner: "any",
    fields: { ...CALL_OPTIONS, body },
    keepsProperties: true,
    children: known?.children,
    writable: known?.writable,
    lasting: known ? known.lasting : LASTING.test(call.type),
    ...call,
  });
  const intrinsic = INTRINSIC.test(call.type);
  return {
    ...kind,
    group: "azure.moorline.dev",
    defaultOwner: azureKind("resources", "ResourceGroup"),
    ...(intrinsic && { intrinsic, lasting: false, delete: undefined }),
  };
}

/** Nothing is known of the body's type, so its fields are those that the manifest has, or had. */
function bodyField(declared: Fields, held: readonly string[]): ArmField {
  const members = membersOf(declared, below("body", held), 1);
  return {
    ...BODY,
    members: { ...members, ...(members.location && { location: location() }), ...(members.tags && { tags: tags() }) },
  };
}

function below(name: string, paths: readonly string[]): string[] {
  return paths.filter((path) => path.startsWith(`${name}.`)).map((path) => path.slice(name.length + 1));
}

function membersOf(declared: Fields, held: string[], depth: number): ArmMembers {
  const names = new Set([...Object.keys(declared), ...held.map((path) => path.replace(/\..*/s, ""))]);
  return Object.fromEntries([...names].map((name) => [name, fieldOf(declared[name], below(name, held), depth)]));
}

function fieldOf(declared: Json | undefined, held: string[], depth: number): ArmField {
  const common = { resetByOmission: true, covers: coversJson };
  if (Array.isArray(declared)) return { type: "list", ...common };
  if (!isFields(declared) && ((declared ?? undefined) !== undefined || held.length === 0))
    return { type: "string", default: declared === "" ? "" : undefined, ...common };
  const names = Object.keys(asFields(declared));
  if (
    depth === DEEPEST_MEMBER ||
    names.length > MOST_MEMBERS ||
    names.some((name) => name === "" || name.includes("."))
  )
    return { type: "map", ...common };
  if (names.length + held.length === 0) return { type: "object", ...common };
  return { type: "object", members: membersOf(asFields(declared), held, depth + 1) };
}

export const armResource: AzureKind = {
  ...kindFor({ type: "", apiVersion: "", isIgnoredTag: () => false }, BODY),
  specialize(spec, held, ignoredTagPrefixes) {
    const body = asFields(spec.body);
    const call = { type: asText(spec.type) ?? "", apiVersion: asText(spec.apiVersion) ?? "" };
    const isIgnoredTag = ignoring(ignoredTagPrefixes, body.tags);
    return kindFor({ ...call, isIgnoredTag }, checkNesting(body) ? BODY : bodyField(body, held));
  },
};
