import { asFields, asList, asText, type Fields, getPath, type Json } from "../../../support/json.ts";
import { type ArmField, type ArmMembers, type ArmRules, list, object, reference, word } from "../fields.ts";
import { azureKind } from "../kind.ts";

export const RESOURCE_GROUP_OWNER = azureKind("resources", "ResourceGroup");

/** ASO spells a version in two ways. */
export function bothSpellings(...dates: string[]): string[] {
  return dates.flatMap((date) => [`v1api${date}`, `v${date}`]);
}

/** Exports the text at a path of status. */
export function statusText(path: string): (status: Fields) => string | undefined {
  return (status) => asText(getPath(status, path));
}

export const OFF: ArmRules = { default: false };
export const ON: ArmRules = { default: true };
export const OMITTED: ArmRules = { resetByOmission: true };
export const FIXED: ArmRules = { immutable: true };

/** A switch that Azure shows only once it is on, and that cannot be turned off again. */
export const ONE_WAY: ArmRules = { covers: (declared, observed) => declared === false && observed === null };

/** An object that is nothing but a reference. */
export function link(description: string, rules?: ArmRules): ArmField {
  return object(description, reference("reference", "The resource."), { ...OMITTED, ...rules });
}

export function extendedLocation(): ArmField {
  const members = { name: word("The zone's name."), type: word("EdgeZone.") };
  return object("The edge zone that it is in.", members, FIXED);
}

/** ARM has the identities as the keys of a map. */
const IDENTITIES: ArmRules["codec"] = {
  toWire: (items) =>
    asList(items).length === 0 ? null : Object.fromEntries(asList(items).map((item) => [asFields(item).reference, {}])),
  fromWire: (map): Json => Object.keys(asFields(map)).map((id) => ({ reference: id })),
};

export function managedIdentity(): ArmMembers {
  const type = word("None, SystemAssigned, UserAssigned, or the last two with a comma.", {
    default: "None",
    normalize: normalizeWords,
  });
  const userAssignedIdentities = list("The identities that it may use.", link("An identity."), { codec: IDENTITIES });
  return { identity: object("Its managed identities.", { type, userAssignedIdentities }) };
}

/** For a string that is a set of words between commas. */
export function normalizeWords(value: Json): string {
  return String(value).toLowerCase().replaceAll(" ", "").split(",").sort().join();
}
