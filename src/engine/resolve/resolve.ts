/*
 * Turns a spec into the values that are sent to the cloud.
 *
 * Flow: `resolve` copies the spec and replaces references, Secret keys and ConfigMap keys by their values. desired.ts
 * then picks the managed fields, protections.ts keeps live protections that the spec omits, and tags.ts adds system
 * tags. validate.ts checks a spec without calling the cloud.
 *
 * Guarantees: the cached object is never mutated, and a resolved value is never stored in the spec. Another namespace
 * is read only if it is shared with the object's. The version of a secret reveals nothing about its text.
 *
 * Assumptions: the controller requeues the object when a target, Secret or ConfigMap that it read changes.
 *
 * Caveats: a value that cannot be resolved is no error. It is left out of the spec and listed in `unknowns`, and the
 * planner decides what must wait for it.
 */

import { meaningOf } from "../../kind/compare.ts";
import { isUnreadable, leavesOf } from "../../kind/field.ts";
import type { Kind } from "../../kind/kind.ts";
import { maskSecrets } from "../../kind/secrets.ts";
import {
  asJsonObject,
  canonical,
  getPath,
  type Json,
  type JsonObject,
  nonEmptyString,
  type StringMap,
  withPath,
} from "../../util/json.ts";
import { describeObject, type ObjectName } from "../../util/object.ts";
import { digest } from "../../util/text.ts";
import type { ManagedObject } from "../managed-object.ts";
import { type ClusterView, EVERY_KEY } from "../ports.ts";
import type { Source } from "../result.ts";
import { mayReach, type ReferenceSite, referenceSites, type Site, sitesIn } from "./references.ts";

/** A value that is not known yet. */
export interface Unknown {
  leaf: string;
  source: Source;
  cause: string;
  /** Waiting will not resolve the value: the user must edit something. */
  permanent: boolean;
  /** The source of the value does not exist, or is being deleted. */
  missing?: boolean;
  /** The source is in a namespace that is not shared with the object's. */
  unshared?: boolean;
  delaysCreate: boolean;
}

/** The spec with references and Secrets resolved. It goes to every cloud call, and is never stored. */
export interface ResolvedSpec {
  spec: JsonObject;
  unknowns: Unknown[];
  /** For each leaf that a read cannot show in full: the version of its Secrets, or else a digest of its value. */
  versions: StringMap;
  /** The secret values, so that they can be removed from messages. */
  secretTexts: string[];
  hasReferences: boolean;
  /** We created this resource's parent. */
  parentCreated?: boolean;
  warnings: string[];
}

type Resolution = { value: Json; created?: boolean } | Pick<Unknown, "cause" | "permanent" | "missing" | "unshared">;

export type Sources = Pick<ClusterView, "target" | "secret" | "config" | "isShared">;

export async function resolve(kind: Kind, managed: ManagedObject, cluster: Sources): Promise<ResolvedSpec> {
  const resolved = unresolvedInputs(structuredClone(managed.spec));
  for (const site of referenceSites(kind.fields, resolved.spec, managed.namespace)) {
    await resolveReference(site, managed, cluster, resolved);
  }
  for (const site of sitesIn(kind.fields, resolved.spec)) {
    if (site.field.secret && site.parent[site.name]) await resolveSecret(site, managed, cluster, resolved);
    const { fromConfig } = site.field;
    if (fromConfig && site.parent[fromConfig]) await resolveConfig(site, fromConfig, managed, cluster, resolved);
  }
  addWriteOnlyVersions(kind, resolved);
  for (const { path, field } of leavesOf(kind.fields)) {
    // A version stands for its whole leaf, so that of a leaf with secrets in it also covers the rest.
    if (resolved.versions[path] && !isUnreadable(field))
      resolved.versions[path] = digest(
        canonical([resolved.versions[path], maskSecrets(field, getPath(resolved.spec, path))]),
      );
  }
  const sensitive = kind.updateGroups.flatMap(({ fieldNames, isSensitive }) =>
    isSensitive?.(resolved.spec) ? fieldNames : [],
  );
  resolved.secretTexts.push(...sensitive.flatMap((name) => nonEmptyString(resolved.spec[name]) ?? []));
  return resolved;
}

/** Resolves enough of a spec to name its resource. No Secret is read, since none is ever part of a name. */
export function resolveWithoutSecrets(kind: Kind, managed: ManagedObject, cluster: Sources): Promise<ResolvedSpec> {
  return resolve(kind, managed, {
    target: (name) => cluster.target(name),
    config: (key) => cluster.config(key),
    isShared: (namespace, other) => cluster.isShared(namespace, other),
    secret: async ({ key }) => ({ text: key === EVERY_KEY ? "{}" : "", version: "" }),
  });
}

/** Gives each declared write-only value that has no version yet its digest as one. */
export function addWriteOnlyVersions(kind: Kind, { spec, versions }: ResolvedSpec): void {
  for (const { path, field } of leavesOf(kind.fields)) {
    const value = field.writeOnly === true ? getPath(spec, path) : undefined;
    if (value !== undefined && value !== "") versions[path] ??= digest(canonical(meaningOf(field, value)));
  }
}

/** A digest that changes with any value that would be sent. Secrets enter it by version only. */
export function fingerprintOf({ spec, versions }: ResolvedSpec): string {
  const versioned = Object.entries(versions).reduce((rest, [leaf, version]) => withPath(rest, leaf, version), spec);
  return digest(canonical(versioned));
}

/** The spec as it is stored. Deletion uses this, since it must not depend on any other object. */
export function unresolvedInputs(spec: JsonObject): ResolvedSpec {
  return { spec, unknowns: [], versions: {}, secretTexts: [], hasReferences: false, warnings: [] };
}

async function resolveReference(
  site: ReferenceSite,
  managed: ManagedObject,
  cluster: Sources,
  resolved: ResolvedSpec,
): Promise<void> {
  const { parent, name, field, leaf, reference } = site;
  if (name !== reference.field && parent[name] !== undefined) {
    resolved.warnings.push(`Both ${name} and ${reference.field} are set; the reference wins`);
  }
  resolved.hasReferences = true;
  const values: Json[] = [];
  for (const target of site.targets) {
    const resolution =
      (await checkTarget(target, managed, cluster, resolved)) ?? (await readTarget(site, target, cluster));
    if ("value" in resolution) {
      values.push(resolution.value);
      if (reference.container) resolved.parentCreated = resolution.created;
    } else {
      const cause = `${Array.isArray(parent) ? leaf : reference.field}: ${resolution.cause}`;
      const source = reference.container ? "parent" : "object";
      resolved.unknowns.push({ ...resolution, leaf, source, cause, delaysCreate: !reference.afterCreate });
    }
  }
  delete parent[reference.field];
  if (values.length < site.targets.length) delete parent[name];
  else parent[name] = field.type === "list" ? values : values[0];
}

/** Returns why the target may not be read, if so. */
async function checkTarget(
  target: ObjectName,
  managed: ManagedObject,
  cluster: Sources,
  resolved: ResolvedSpec,
): Promise<Exclude<Resolution, { value: Json }> | undefined> {
  if (target.name === "") return { cause: "no name is given", permanent: true };
  if (target.namespace === managed.namespace) return undefined;
  const cause = `${describeObject(target)} is in another namespace`;
  if (managed.settings.crossNamespace) resolved.warnings.push(cause);
  if (await mayReach(managed, target.namespace, cluster)) return undefined;
  const remedy = managed.vocabulary.share(target.namespace, managed.namespace);
  return { cause: `${cause}, which is not shared with this one: ${remedy}`, permanent: true, unshared: true };
}

async function readTarget({ reference }: ReferenceSite, name: ObjectName, cluster: Sources): Promise<Resolution> {
  const target = await cluster.target(name);
  const unresolved = (why: string, permanent = false): Resolution => ({
    cause: `${describeObject(name)} ${why}`,
    permanent,
  });
  if (target === undefined) return { ...unresolved("does not exist"), missing: true };
  if (target.state === "deleting") return { ...unresolved("is being deleted"), missing: true };
  const value = target.valueAt(reference.path) ?? "";
  if (value !== "" && (target.state === "ready" || reference.afterCreate)) return { value, created: target.created };
  if (target.state === "terminal") return unresolved("is in a terminal state", true);
  return unresolved(target.state === "ready" ? `has no ${reference.path}` : "is not ready");
}

/** A secret of the type `map` takes every key of its Secret. */
async function resolveSecret(
  { parent, name, field, leaf }: Site,
  managed: ManagedObject,
  cluster: Sources,
  resolved: ResolvedSpec,
): Promise<void> {
  const declared = asJsonObject(parent[name]);
  const namespace = nonEmptyString(declared.namespace) ?? managed.namespace;
  const source = { group: "", kind: "Secret", namespace, name: nonEmptyString(declared.name) ?? "" };
  const key = field.type === "map" ? EVERY_KEY : (nonEmptyString(declared.key) ?? "");
  const barred = await checkTarget(source, managed, cluster, resolved);
  const secret = barred ? undefined : await cluster.secret({ ...source, key });
  if (secret === undefined) {
    const missing = {
      cause: `${describeObject(source)} does not exist, or has no text in ${key === EVERY_KEY ? "one of its keys" : `its key ${key}`}`,
      permanent: false,
    };
    const { cause, ...why } = barred ?? missing;
    resolved.unknowns.push({
      ...why,
      leaf,
      source: "secret",
      cause: `${name}: ${cause}`,
      missing: true,
      delaysCreate: true,
    });
    delete parent[name];
    return;
  }
  const entries: StringMap | undefined = key === EVERY_KEY ? JSON.parse(secret.text) : undefined;
  parent[name] = entries ?? secret.text;
  resolved.versions[leaf] = `${resolved.versions[leaf] ?? ""}${secret.version}/${key}`;
  resolved.secretTexts.push(...(entries ? Object.values(entries) : [secret.text]));
}

async function resolveConfig(
  { parent, name, leaf }: Site,
  sibling: string,
  { namespace }: ManagedObject,
  cluster: Sources,
  resolved: ResolvedSpec,
): Promise<void> {
  const declared = asJsonObject(parent[sibling]);
  const source = { namespace, name: nonEmptyString(declared.name) ?? "", key: nonEmptyString(declared.key) ?? "" };
  if (parent[name] !== undefined) resolved.warnings.push(`Both ${name} and ${sibling} are set; the ConfigMap wins`);
  // A value that was pasted from a file ends in a line break.
  parent[name] = nonEmptyString((await cluster.config(source))?.trim());
  delete parent[sibling];
  if (parent[name] !== undefined) return;
  const cause = `${sibling}: ConfigMap ${namespace}/${source.name} does not exist, or has no text in its key ${source.key}`;
  resolved.unknowns.push({ leaf, source: "config", cause, permanent: false, missing: true, delaysCreate: true });
}
