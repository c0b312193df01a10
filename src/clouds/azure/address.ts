/* From a spec to an ARM id, and from an id to the address that is called. */

import { Terminal } from "../../kind/errors.ts";
import type { Id } from "../../kind/kind.ts";
import { type JsonObject, nonEmptyString } from "../../util/json.ts";
import { quote } from "../../util/text.ts";
import type { Address, ArmApi } from "./api.ts";
import { expandRules } from "./field-rules.ts";
import { type ArmMembers, word } from "./fields.ts";
import { formatId, parseId, sameName, subscriptionOf, TENANT } from "./id.ts";
import type { ArmKind } from "./kind.ts";

/** The spec fields that make up the ARM id. */
export function identityFields({ owner, fixedName, nameFromConfig }: ArmKind): ArmMembers {
  const target = typeof owner === "object" ? owner : undefined;
  const reference = { field: "owner", target, path: "status.id", container: true };
  const name = { immutable: true, fromConfig: nameFromConfig ? "azureNameFromConfig" : undefined };
  return expandRules({
    ...(owner &&
      owner !== "tenant" && {
        owner: word("The resource that it lies in.", { reference, required: true, immutable: true }),
      }),
    ...(!fixedName && { azureName: word("Its name in Azure; by default the object's.", name) }),
  });
}

function ownerOf({ owner }: ArmKind, api: ArmApi, spec: JsonObject): string | undefined {
  if (owner === undefined) return `/subscriptions/${api.subscription}`;
  return owner === "tenant" ? TENANT : nonEmptyString(spec.owner)?.replace(/(?<=.)\/$/, "");
}

/** Returns nothing while the owner or the name is unresolved. Throws `Terminal` if the id would be invalid. */
export function idOf(data: ArmKind, api: ArmApi, spec: JsonObject): Id | undefined {
  const [owner, name] = [ownerOf(data, api, spec), data.fixedName ?? nonEmptyString(spec.azureName)];
  if (owner === undefined || name === undefined) return undefined;
  const id = { id: formatId({ type: data.type, owner, name }) };
  addressOf({ type: data.type, apiVersion: "" }, api, id);
  return id;
}

/**
 * Throws `Terminal` unless the id is of the kind's type and in the credential's subscription. An id may come from an
 * annotation, which anyone who can edit the object can write.
 */
export function addressOf(
  { type, apiVersion }: { type: string; apiVersion: string },
  { subscription }: ArmApi,
  { id = "" }: Id,
): Address {
  if (!sameName(parseId(id)?.type ?? "", type))
    throw new Terminal(`The object's resource ${quote(id)} is no ${type}. Undo the edit that made it so`);
  if (sameName(subscriptionOf(id) ?? subscription, subscription)) return { path: id, apiVersion };
  throw new Terminal(
    `The resource is in subscription ${subscriptionOf(id)}, but the credential is for ${subscription}. Name another owner, or another credential`,
    "SubscriptionMismatch",
  );
}
