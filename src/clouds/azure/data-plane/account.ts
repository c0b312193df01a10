/* A user's id has the form of an ARM id below its owner's, which puts the user into the hierarchy. ARM has no such id. */

import { Terminal } from "../../../kind/errors.ts";
import type { Id } from "../../../kind/kind.ts";
import { quote } from "../../../util/text.ts";
import { formatId, parseId, sameName, subscriptionOf } from "../id.ts";
import type { Engine } from "./api.ts";
import { SERVER_TYPES } from "./server.ts";

/** What a server knows a user by. */
export interface Account {
  name: string;
  /** MySQL only: the hosts that the user may connect from. */
  host?: string;
  /** MySQL only: the user's name in Microsoft Entra ID, if `name` is an alias. */
  entraName?: string;
}

export function userTypeOf(engine: Engine): string {
  return `${SERVER_TYPES[engine].ownerType}/users`;
}

/** Keeps a name within one segment, and apart from the host. */
function encode(text: string): string {
  return text.replace(/[%/\\@]/g, encodeURIComponent);
}

function decode(text: string): string {
  return text.replace(/%(25|2F|5C|40)/g, (escaped) => decodeURIComponent(escaped));
}

/** Throws `Terminal` unless the owner can have such a user. */
export function idOfAccount(engine: Engine, owner: string, { name, host, entraName }: Account): Id {
  const segment = host === undefined ? encode(name) : `${encode(name)}@${encode(host)}`;
  return { id: formatId({ type: userTypeOf(engine), owner, name: segment }), ...(entraName && { entraName }) };
}

/**
 * Throws `Terminal` unless the id is of a user of this engine in the subscription. An id may come from an annotation,
 * which anyone who can edit the object can write.
 */
export function accountOfId(engine: Engine, subscription: string, id: Id): Account & { owner: string } {
  const { type = "", owner = "", name: segment = "" } = parseId(id.id ?? "") ?? {};
  if (!sameName(type, userTypeOf(engine)) || /\p{Cc}/u.test(segment))
    throw new Terminal(`The object's resource ${quote(id.id ?? "")} is no such user. Undo the edit that made it so`);
  if (!sameName(subscriptionOf(owner) ?? "", subscription)) {
    throw new Terminal(
      `The server is in subscription ${subscriptionOf(owner)}, but the credential is for ${subscription}. Name another owner, or another credential`,
      "SubscriptionMismatch",
    );
  }
  const [name = "", host] = segment.split("@").map(decode);
  return { owner, name, host, entraName: id.entraName };
}

/** ARM compares ids without case. Of the servers, only Azure SQL does so with its users. */
export function canonicalIdOf(engine: Engine, { id = "" }: Id): string {
  return engine === "sqlserver" ? id.toLowerCase() : id.replace(/^.*\//, (owner) => owner.toLowerCase());
}
