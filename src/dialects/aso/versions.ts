import { asJsonObject, asList, type Json, type JsonObject, nonEmptyString } from "../../util/json.ts";
import type { AsoField, AsoKind } from "./kind.ts";

const STORAGE = "storage";

/** The date of a version or an api-version, as digits. */
function dateOf(version: string): string {
  return /\d{8}/.exec(version.replaceAll("-", ""))?.[0] ?? "";
}

/** The kind's versions, oldest first. Of the two spellings of one date, `vDATE` is the later. */
function inOrder({ versions }: AsoKind): string[] {
  return versions.toSorted((a, b) => dateOf(a).localeCompare(dateOf(b)) || a.localeCompare(b));
}

/** ASO generates a kind from dated api-versions. Only such a kind has storage versions, bags and `originalVersion`. */
export function isGenerated({ version }: Pick<AsoKind, "version">): boolean {
  return isAsoVersion(version);
}

/** Kubernetes refuses a CRD that lacks a version in which objects were ever stored, so ASO's are all here. */
export function servedVersions(kind: AsoKind): string[] {
  return isGenerated(kind) ? inOrder(kind).flatMap((version) => [version, version + STORAGE]) : kind.versions;
}

/** ASO's own storage version. Only that one has every field in ASO's CRD, so a move back to ASO loses nothing. */
export function storageVersion(kind: AsoKind): string {
  return isGenerated(kind) ? (kind.hub ?? inOrder(kind).at(-1)) + STORAGE : kind.version;
}

export function isAsoVersion(version: string): boolean {
  return /^v(1api|1beta)?\d{8}/.test(version);
}

/** ASO calls the api-version that `originalVersion` names, so it must have every declared field. */
export function originalVersionOf(kind: AsoKind, spec: JsonObject): string | undefined {
  const needed = latestField({ type: "object", members: kind.fields }, spec);
  const candidates = [nonEmptyString(spec.originalVersion), kind.version, ...inOrder(kind)];
  return candidates.find((version) => version !== undefined && dateOf(version) >= needed);
}

function latestField({ since = "", members = {}, items }: AsoField, value: Json | undefined): string {
  if (value === undefined) return "";
  const fields = asJsonObject(value);
  const inner = [
    ...Object.entries(members).map(([name, member]) =>
      member.fromConfig && fields[member.fromConfig]
        ? dateOf(member.fromConfigSince ?? member.since ?? "")
        : latestField(member, fields[name]),
    ),
    ...asList(value).map((item) => (items ? latestField(items, item) : "")),
  ];
  return [dateOf(since), ...inner].sort().at(-1) ?? "";
}
