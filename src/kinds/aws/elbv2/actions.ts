/* The actions of a listener or a rule. */
import type { Action } from "@aws-sdk/client-elastic-load-balancing-v2";
import type { Json, MemberRules } from "moorline";
import { asJsonObject, asList, isJsonObject } from "moorline";

const UNSHOWN = ["clientSecret", "useExistingClientSecret"];

export const actionRules: MemberRules<Action[], object> = {
  // With this rule the declared actions are recorded, so a new secret or a removed member is sent, though no read shows it.
  mayBecome: isPartOf,
  members: {
    AuthenticateOidcConfig: {
      members: { ClientSecret: { writeOnly: true, sensitive: true }, UseExistingClientSecret: { writeOnly: true } },
    },
  },
};

/** For an update. AWS wants either a client secret or the word to keep the one that it has, and refuses both. */
export function withSecretKept(actions: Action[] | undefined): Action[] | undefined {
  return actions?.map(({ AuthenticateOidcConfig: oidc, ...action }) => ({
    ...action,
    AuthenticateOidcConfig: oidc && { ...oidc, UseExistingClientSecret: !oidc.ClientSecret },
  }));
}

/** Whether AWS has only added members, reordered lists and hidden the secret. */
function isPartOf(declared: Json | undefined, observed: Json | undefined): boolean {
  if (Array.isArray(declared)) {
    const live = asList(observed);
    return declared.length === live.length && declared.every((item) => live.some((other) => isPartOf(item, other)));
  }
  if (!isJsonObject(declared)) return declared === observed;
  const shown = Object.entries(declared).filter(([name]) => !UNSHOWN.includes(name));
  return shown.every(([name, member]) => isPartOf(member, asJsonObject(observed)[name]));
}
