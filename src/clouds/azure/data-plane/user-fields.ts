/* The fields that the users of all databases have. */

import type { Json } from "../../../util/json.ts";
import { asJsonObject } from "../../../util/json.ts";
import { type ArmField, type ArmRules, list, object, text } from "../fields.ts";

/** For the rule `validate` of a name. A server may cut a longer one short, and so mean another user or role. */
export function nameWithin(limit: number, unit: "bytes" | "characters"): (name: Json) => string | undefined {
  return (name) => {
    const length = unit === "bytes" ? Buffer.byteLength(String(name)) : [...String(name)].length;
    if (length === 0 || length > limit) return `must have from 1 to ${limit} ${unit}`;
    return /\p{Cc}|^\s|\s$/u.test(String(name)) ? "must have no control character, and no space at an end" : undefined;
  };
}

/** For the rule `validate` of an object. */
export function withMembers(...names: string[]): (value: Json) => string | undefined {
  return (value) => {
    const missing = names.filter((name) => !asJsonObject(value)[name]);
    return missing.length > 0 ? `lacks ${missing.join(", ")}` : undefined;
  };
}

export function serverAdminUsername(): ArmField {
  return text("The administrator as whom the operator signs in.", { required: true, writeOnly: "request-only" });
}

/** With `tokenSignIn`, the administrator's password is optional. */
export function localUser({ tokenSignIn = false } = {}): ArmField {
  const otherwise = tokenSignIn ? " Without it, the object's Azure credential signs in." : "";
  return object(
    "A user that signs in with a password.",
    {
      serverAdminUsername: serverAdminUsername(),
      serverAdminPassword: text(`The administrator's password.${otherwise}`, {
        required: !tokenSignIn,
        secret: true,
        writeOnly: "request-only",
      }),
      password: text("The user's password.", { required: true, secret: true }),
    },
    {
      required: !tokenSignIn,
      validate: withMembers("serverAdminUsername", "password", ...(tokenSignIn ? [] : ["serverAdminPassword"])),
    },
  );
}

/** A user that Moorline created has no grants but those that are declared. */
export const GRANTS: ArmRules = { whenOmitted: "enforce-if-created" };

export function roles(name: ArmField): ArmField {
  const validate = (items: Json): string | undefined =>
    Array.isArray(items) && items.includes("") ? "has an empty name" : undefined;
  return list("The roles that the user is a member of.", name, { ...GRANTS, validate });
}
