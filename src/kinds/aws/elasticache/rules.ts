import { aliasResolved, asSetOf, ignoreCase, keyMeaning, type MemberRules } from "moorline";

export const lowerCase = { normalize: ignoreCase };

export const requestOnly = { writeOnly: "request-only" } as const;

/** ElastiCache keeps the ids of users and their groups in lower case. */
export const idSet = { unordered: true, normalize: asSetOf(ignoreCase) };

export const keyRules: MemberRules<string, { KmsKeyId?: string }> = {
  normalize: keyMeaning,
  ignoreWhen: (desired, observed) => aliasResolved(desired.KmsKeyId, observed.KmsKeyId),
};

export const securityGroupRules: MemberRules<string[], { SecurityGroupIds?: string[] }> = {
  unordered: true,
  ignoreWhen: (desired) => (desired.SecurityGroupIds?.length ? undefined : "ElastiCache cannot remove the last group"),
};

/** ElastiCache completes a version such as 7.1 or 6.x, upgrades minor versions by itself, and never goes back. */
export const engineVersionRules: MemberRules<string, { EngineVersion?: string }> = {
  description: "The version of the engine, or its leading part; a later version than this is left as it is.",
  matches: isVersion,
  ignoreWhen: ({ EngineVersion: desired }, { EngineVersion: observed }) =>
    desired && observed && observed.localeCompare(desired.replace(/\.x$/, ""), "en", { numeric: true }) > 0
      ? `the cache has version ${observed}, and ElastiCache does not downgrade`
      : undefined,
};

function isVersion(declared: string, observed: string): boolean {
  return `${observed}.`.startsWith(`${declared.replace(/\.x$/, "")}.`);
}

/** For a dependency on a resource whose name ElastiCache keeps in lower case. */
export function inLowerCase(name: string): { name: string } {
  return { name: name.toLowerCase() };
}
