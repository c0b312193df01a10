import { defaultOf, type Field, type Members, rootOf } from "../../src/kind/field.ts";
import type { Kind } from "../../src/kind/kind.ts";
import { code, plain } from "./markdown.ts";

export interface Entry {
  /** `[]` steps into a list. */
  path: string;
  field: Field;
}

/** Every field at any depth, each object before its members. */
export function entriesOf(members: Members, prefix: string = "", immutable: boolean = false): Entry[] {
  return Object.entries(members)
    .sort(([a], [b]) => a.localeCompare(b, "en"))
    .flatMap(([name, own]) => {
      const field = { immutable, ...own };
      const path = prefix + name;
      const inner = field.secret ? {} : (field.members ?? field.items?.members ?? {});
      return [{ path, field }, ...entriesOf(inner, `${path}${field.items ? "[]" : ""}.`, field.immutable)];
    });
}

export function typeOf({ type, items, stringOf, secret }: Field): string {
  if (secret) return type === "map" ? "a whole Secret" : "key of a Secret";
  if (items?.reference) return `${type} of references`;
  if (stringOf) return `string or ${stringOf === "number" ? "integer" : stringOf}`;
  return items ? `${type} of ${typeOf(items).replace(/^\w+(?= of )|\w$/, "$&s")}` : type;
}

export function specRow(kind: Kind, entry: Entry, testedOn: string): string[] {
  const { path, field } = entry;
  const isReference = field.reference?.field === path.replace(/.*\./, "");
  const required = field.required ? ", required" : "";
  return [
    code(path),
    (isReference ? "reference" : typeOf(field)) + required,
    defaultText(entry),
    changeOf(kind, entry),
    testedOn,
    plain(field.description),
  ];
}

/** A list inside a list is compared as part of it, and so has no default of its own. */
function defaultText({ path, field }: Entry): string {
  const value = path.includes("[]") ? undefined : defaultOf(field);
  if (value === undefined) return "";
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return ["", "[]", "{}"].includes(text) ? "none" : code(text);
}

function changeOf({ updateGroups, tagging }: Kind, { path, field }: Entry): string {
  if (field.writeOnly === "request-only") return "call option";
  if (field.immutableInCrd) return "immutable (CRD)";
  const root = rootOf(path).replace("[]", "");
  if (field.immutable || !(root === tagging?.field || updateGroups.some(({ fieldNames }) => fieldNames.includes(root))))
    return "immutable";
  const notes = [
    field.ignoreWhen && "the cloud may decide",
    field.whenOmitted === "late-init" && "late initialised",
    field.whenOmitted === "enforce" && "always managed",
    field.whenOmitted === "enforce-if-created" && "managed if created",
    (field.protects || field.protectedEntries || field.protectedItems) && "protects",
    field.sensitive && "may hold secrets",
  ];
  return ["updatable", ...notes.filter(Boolean)].join("; ");
}
