import { aliasResolved, ignoreCase, keyMeaning, type MemberRules } from "moorline";

/** MemoryDB keeps names in lower case. */
export const lowerCase = { normalize: ignoreCase };

export const requestOnly = { writeOnly: "request-only" } as const;

export const keyRules: MemberRules<string, { KmsKeyId?: string }> = {
  normalize: keyMeaning,
  ignoreWhen: (desired, observed) => aliasResolved(desired.KmsKeyId, observed.KmsKeyId),
};
