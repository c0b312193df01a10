/* Fields and rules that kinds of several groups share. */

import type { KindOption } from "../../kind/kind.ts";
import { asJsonObject, asList, getPath, type Json, type JsonObject } from "../../util/json.ts";
import type { GroupKind } from "../../util/object.ts";
import { type ArmField, type ArmMembers, type ArmRules, list, object, reference, word } from "./fields.ts";
import { sameName } from "./id.ts";
import { type ArmKeys, azureKind, type WritableStates } from "./kind.ts";
import { isGiven } from "./overlay.ts";

export const RESOURCE_GROUP_OWNER: GroupKind = azureKind("resources", "ResourceGroup");

/** ASO serves each of these dates under two version names: `v1apiDATE` and `vDATE`. */
export function bothSpellings(...dates: string[]): string[] {
  return dates.flatMap((date) => [`v1api${date}`, `v${date}`]);
}

export const OFF: ArmRules = { default: false };
export const ON: ArmRules = { default: true };
export const OMITTED: ArmRules = { whenOmitted: "clear" };
export const FIXED: ArmRules = { immutable: true };
export const PROTECTS: ArmRules = { protects: true };
export const SENSITIVE: ArmRules = { sensitive: true };
export const ORDERED: ArmRules = { unordered: false };

export const WORD: ArmRules = { compareAs: "word" };

/** Azure sets the field, whatever a manifest says. */
export const READ_ONLY: ArmRules = { writeOnly: "request-only" };

/** The provisioning states in which no operation is running. */
export const SETTLED: WritableStates = { at: "provisioningState", states: ["Succeeded", "Failed", "Canceled"] };

/** An annotation that consents to something destructive. */
export function consent(description: string): KindOption {
  return { description, validate: (value) => (["true", "false"].includes(value) ? undefined : "true or false") };
}

/** The exports of an action that returns a pair of shared access keys. */
export function accessKeys(action = "listKeys"): ArmKeys {
  return { action, names: ["primaryKey", "secondaryKey", "primaryConnectionString", "secondaryConnectionString"] };
}

/** The first item of a reply's list whose member `key` has this value, or an empty object. */
export function itemWith(items: Json | undefined, key: string, value: string): JsonObject {
  return asJsonObject(asList(items).find((item) => sameName(String(asJsonObject(item)[key] ?? ""), value)));
}

/** A switch that is off by default. Removing the field does not turn it off. */
export const SAFEGUARD: ArmRules = { ...OFF, ...PROTECTS };

/** The opposite of `PROTECTS`, for a field whose path suggests a protection. */
export const RESETS: ArmRules = { protects: false };

/** For a field that cannot stand beside one of the others. Removed, it stays until the spec has one of them. */
export function yieldsTo(...others: string[]): ArmRules {
  return { supersededBy: others, protects: (_live, declared) => !others.some((other) => isGiven(declared, other)) };
}

/** A member of `sku` that Azure derives from the SKU's name. */
export const FOLLOWS_SKU: ArmRules = yieldsTo("sku.name");

/** The services that bypass a firewall. The default lets Azure's own through, so a stricter value protects. */
export const BYPASS: ArmRules = { default: "AzureServices", protects: (live) => !/AzureServices/i.test(String(live)) };

/** A switch that Azure shows only once it is on, and that cannot be turned off again. */
export const ONE_WAY: ArmRules = { satisfiedBy: (declared, observed) => declared === false && observed === null };

/** An object that is nothing but a reference. */
export function link(description: string, rules?: ArmRules): ArmField {
  return object(description, reference("reference", "The resource."), { ...OMITTED, ...rules });
}

/**
 * A link to a resource that protects this one, such as a network security group. Removing the field does not unlink it.
 */
export function protectingLink(description: string): ArmField {
  const rules = { ...PROTECTS, loweredBy: "it as {armId: none}" };
  return object(description, reference("reference", "The resource. To have none, give armId: none.", rules), OMITTED);
}

export function extendedLocation(): ArmField {
  const members = { name: word("The zone's name."), type: word("EdgeZone.") };
  return object("The edge zone that it is in.", members, FIXED);
}

/**
 * A system-assigned identity cannot be restored, and encrypted data is unreadable without the identity that fetches its
 * key.
 */
function isIdentityNeeded(observed: JsonObject): boolean {
  const [type, keySource] = ["identity.type", "encryption.keySource"].map((path) => String(getPath(observed, path)));
  return /SystemAssigned/i.test(type ?? "") || /KeyVault/i.test(keySource ?? "");
}

/** The rules of the members of `identity`. */
export const IDENTITY_RULES: Record<"identity.type" | "identity.userAssignedIdentities", ArmRules> = {
  "identity.type": {
    default: "None",
    normalize: normalizeWords,
    protects: (_live, _declared, observed) => isIdentityNeeded(observed),
  },
  "identity.userAssignedIdentities": {
    protects: (_live, declared, observed) => !getPath(declared, "identity.type") && isIdentityNeeded(observed),
  },
};

export function managedIdentity(): ArmMembers {
  const type = word(
    "None, SystemAssigned, UserAssigned, or the last two with a comma.",
    IDENTITY_RULES["identity.type"],
  );
  const userAssignedIdentities = list("The identities that it may use.", link("An identity."), {
    identityMap: true,
    ...IDENTITY_RULES["identity.userAssignedIdentities"],
  });
  return { identity: object("Its managed identities.", { type, userAssignedIdentities }) };
}

/** Normalizes a comma-separated set of words. */
export function normalizeWords(value: Json): string {
  return String(value).toLowerCase().replaceAll(" ", "").split(",").sort().join();
}
