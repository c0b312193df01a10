/* Chooses the version in which an object's resource is called, and the fields that this version has. */

import { asJsonObject, filterEntries, type Json, type JsonObject, mapValues } from "../../util/json.ts";
import type { ArmField, ArmMembers } from "./fields.ts";
import type { ArmKind } from "./kind.ts";

/** The api-version of the version `v1api20210401preview` is `2021-04-01-preview`. */
export function apiVersionOf(version: string): string {
  return version.replace(/^v(?:1api)?(\d{4})(\d\d)(\d\d)/, "$1-$2-$3").replace("preview", "-preview");
}

function isPreview(version: string): boolean {
  return version.endsWith("preview");
}

function oldestFirst(versions: string[]): string[] {
  return versions.toSorted((one, other) => apiVersionOf(one).localeCompare(apiVersionOf(other)));
}

/** The api-version for a resource that has no object, as in an import: the latest, and if possible no preview. */
export function defaultApiVersion({ versions, apiVersion }: ArmKind): string {
  const all = oldestFirst(versions);
  return apiVersion ?? apiVersionOf(all.findLast((version) => !isPreview(version)) ?? all.at(-1) ?? "");
}

/**
 * The manifest's version, or else the first later one that has every declared field. It should also have the managed
 * fields, so that a removed one can be reset. Azure withdraws previews soonest, so they come last.
 */
export function chooseVersion(data: ArmKind, spec: JsonObject, managed: readonly string[], asked?: string): string {
  const [own, fields] = [ownVersion(data, asked), fieldsFor(data, spec, asked)];
  const later = oldestFirst(data.versions).filter((version) => apiVersionOf(version) > apiVersionOf(own));
  const candidates = [own, ...later.filter((version) => !isPreview(version)), ...later.filter(isPreview)];
  const fitting = candidates.filter((version) => hasDeclared(fields, spec, apiVersionOf(version)));
  const hasManaged = (version: string): boolean =>
    managed.every((path) => hasPath(fields, path.split("."), apiVersionOf(version)));
  return fitting.find(hasManaged) ?? fitting[0] ?? own;
}

function ownVersion({ versions, version }: ArmKind, asked = ""): string {
  return versions.includes(asked) ? asked : version;
}

/**
 * The kind's fields that count for a spec. ASO stores a value under the name that its storage version has, and that
 * stays in the object beside the manifest's. Of two such names, only the one in the manifest's version counts.
 */
export function fieldsFor(data: ArmKind, spec: JsonObject, asked?: string): ArmMembers {
  return withoutOtherNames(data.fields, spec, apiVersionOf(ownVersion(data, asked)));
}

function placeOf(name: string, { wire = name }: ArmField): string {
  return wire.toLowerCase();
}

function withoutOtherNames(members: ArmMembers, spec: JsonObject, apiVersion: string): ArmMembers {
  const taken = Object.entries(members)
    .filter(([name, field]) => name in spec && !field.variant && isIn(field, apiVersion))
    .map(([name, field]) => placeOf(name, field));
  const own = filterEntries(members, (name, field) => isIn(field, apiVersion) || !taken.includes(placeOf(name, field)));
  return mapValues(own, (field, name) =>
    field.members && name in spec
      ? { ...field, members: withoutOtherNames(field.members, asJsonObject(spec[name]), apiVersion) }
      : field,
  );
}

function isIn({ since = "", missingFrom = [] }: ArmField, apiVersion: string): boolean {
  return since <= apiVersion && !missingFrom.includes(apiVersion);
}

function hasPath(members: ArmMembers | undefined, [name = "", ...deeper]: string[], apiVersion: string): boolean {
  const field = members?.[name];
  return field === undefined || (isIn(field, apiVersion) && hasPath(field.members, deeper, apiVersion));
}

/** Whether the api-version has every field that the spec declares. */
export function hasDeclared(members: ArmMembers, spec: JsonObject, apiVersion: string): boolean {
  return Object.entries(members).every(([name, field]) => {
    if (field.fromConfig && spec[field.fromConfig] !== undefined)
      return isIn(field, apiVersion) && (field.fromConfigSince ?? "") <= apiVersion;
    return hasValue(field, spec[name], apiVersion);
  });
}

function hasValue(field: ArmField, value: Json | undefined, apiVersion: string): boolean {
  const { members, items } = field;
  if (value === undefined || value === null) return true;
  if (!isIn(field, apiVersion)) return false;
  if (members) return hasDeclared(members, asJsonObject(value), apiVersion);
  return !items?.members || Object.values(value).every((item) => hasValue(items, item, apiVersion));
}

/**
 * The fields of one api-version, and any other that `declared` has. Versions may have one value under different names,
 * and the name that is left out then does not count as a removed field.
 */
export function fieldsAt(members: ArmMembers, apiVersion: string, declared: JsonObject = {}): ArmMembers {
  const isDeclared = (name: string, { fromConfig = name }: ArmField): boolean =>
    name in declared || fromConfig in declared;
  const present = filterEntries(members, (name, field) => isIn(field, apiVersion) || isDeclared(name, field));
  return mapValues(present, (field, name) => ({
    ...field,
    ...(!isIn(field, apiVersion) && wireAt(members, apiVersion, placeOf(name, field))),
    ...(field.members && { members: fieldsAt(field.members, apiVersion, asJsonObject(declared[name])) }),
  }));
}

/** How an api-version spells a place that other versions spell in another letter case. */
function wireAt(members: ArmMembers, apiVersion: string, place: string): Pick<ArmField, "wire"> | undefined {
  const found = Object.entries(members).find(
    ([name, field]) => isIn(field, apiVersion) && placeOf(name, field) === place,
  );
  return found && { wire: found[1].wire ?? found[0] };
}
