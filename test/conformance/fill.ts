/* Generates the values that an example leaves out. They have the right types, and AWS would refuse most of them. */
import { type Field, isChoice, isMarker, type Members } from "../../src/kind/field.ts";
import type { Kind } from "../../src/kind/kind.ts";
import { isJsonObject, isWithin, type Json, type JsonObject } from "../../src/util/json.ts";

/** Changes `spec`. A path names a member of a list's items without an index. */
export function fill({ fields, tagging }: Kind, spec: JsonObject, except: string[]) {
  if (tagging && !except.includes(tagging.field))
    spec[tagging.field] ??= tagging.fromTags({ stage: "test", team: "blue" });
  fillMembers(fields, spec, "", except);
}

/** A secret needs a Secret, and a call's option changes what the call does, so neither is generated. */
function fillMembers(members: Members, object: JsonObject, prefix: string, except: string[]) {
  for (const [name, field] of Object.entries(members)) {
    const path = prefix + name;
    if (field.secret || field.writeOnly === "request-only" || except.some((each) => isWithin(path, each))) continue;
    object[name] = filled(field, object[name], path, except);
  }
  return object;
}

function filled(field: Field & { enum?: string[] }, given: Json | undefined, path: string, except: string[]): Json {
  const { type, members, items } = field;
  if (members)
    return fillMembers(chosen(field, given, path, except), isJsonObject(given) ? given : {}, `${path}.`, except);
  if (type === "list") return ((given ?? [undefined]) as Json[]).map((item) => filled(items, item, path, except));
  if (given !== undefined) return given;
  if (type === "map") return { entry: filled(items, undefined, path, except) };
  if (type === "boolean") return field.default !== true;
  if (type === "integer" || type === "number") return 7;
  if (type === "timestamp") return "2030-01-02T03:04:05Z";
  if (type === "bytes") return "c2FtcGxl";
  if (field.stringOf) return field.stringOf === "number" ? "7" : "true";
  const text = field.enum?.find((each) => each !== field.default) ?? `some-${path.split(".").at(-1).toLowerCase()}`;
  const problem = field.validate?.(text);
  if (problem) throw new Error(`Give ${path} a value, or list it under fill.except: the generated one ${problem}`);
  return text;
}

/** Of alternatives, the one that the manifest has, or else the first. */
function chosen(field: Field, given: Json | undefined, path: string, except: string[]): Members {
  if (!isChoice(field) || isMarker(field)) return field.members;
  const names = Object.keys(field.members).filter((name) => !except.includes(`${path}.${name}`));
  const name = Object.keys(given ?? {})[0] ?? names[0];
  return { [name]: field.members[name] };
}
