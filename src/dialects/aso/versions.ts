import { nonEmptyString } from "../../util/json.ts";
import type { KubeObject } from "../../util/object.ts";
import type { AsoKind } from "./kind.ts";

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

export function isStorageVersion(version: string): boolean {
  return version.endsWith(STORAGE);
}

export function isAsoVersion(version: string): boolean {
  return /^v(1api|1beta)?\d{8}/.test(version);
}

/**
 * The version that the object's manifest is written in. ASO learns that from its conversion webhook. Here the API server's
 * record of the last apply tells, and without one `spec.originalVersion`, which ASO or an earlier reconcile wrote.
 */
export function manifestVersionOf(kind: AsoKind, { appliedVersion, spec }: KubeObject): string {
  const known = [appliedVersion, nonEmptyString(spec?.originalVersion)];
  return known.find((version) => version !== undefined && kind.versions.includes(version)) ?? kind.version;
}
