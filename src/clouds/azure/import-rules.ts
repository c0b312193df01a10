/* The rules for import that several kinds share. */

import { asJsonObject } from "../../util/json.ts";
import { sameName } from "./id.ts";
import type { ImportRules } from "./kind.ts";

/** For an extension type that only resources of these ARM types can have. */
export function attachedTo(...types: string[]): ImportRules {
  return { attachesTo: (type) => types.some((each) => sameName(each, type)) };
}

/** For a child type of which Azure itself makes the resources with these names. */
export function exceptBuiltIn(...names: string[]): ImportRules {
  return { whySkipped: ({ name }) => (names.some((each) => sameName(each, String(name))) ? "Azure's own" : undefined) };
}

/** For the settings of a database server, which lists all that it has. */
export const CHANGED_SETTINGS: ImportRules = {
  whySkipped({ properties }) {
    const { source, value, defaultValue, isReadOnly } = asJsonObject(properties);
    if (sameName(String(isReadOnly), "true")) return "read-only";
    const isDefault = source === "system-default" || (defaultValue !== undefined && value === defaultValue);
    return isDefault ? "defaults" : undefined;
  },
};
