import { type Content, describeId, type Id } from "../../kind/kind.ts";
import { parseOwner } from "../../kind/owner-tag.ts";
import { type ObjectName, objectKey } from "../../util/object.ts";
import { listSome } from "../../util/text.ts";
import type { ReadContext } from "../context.ts";
import type { Dependents } from "../plan/deletion.ts";
import type { ClusterView, Dependent } from "../ports.ts";
import { linksOf } from "../resolve/references.ts";
import { blocked, type Result } from "../result.ts";
import type { Claim } from "../state/claim.ts";

/* What a deletion and its preview must know of other objects and resources. */

/** `since` asks the API server, in place of the cache. */
export async function findDependents(context: ReadContext, aliases: string[], since?: number): Promise<Dependents> {
  const { kind, managed, ports } = context;
  const all = await ports.cluster.dependents(managed, { aliases, since });
  const awaited: Dependent[] = [];
  for (const dependent of all.filter(({ terminating, paused }) => terminating && !paused)) {
    if (!(await dependsOn(ports.cluster, managed, dependent))) awaited.push(dependent);
  }
  return { all, awaited, parentTerminating: kind.delete === undefined && (await isParentTerminating(context)) };
}

export async function aliasesOf({ kind }: ReadContext, api: unknown, { id, stage }: Claim): Promise<string[]> {
  return (id && stage !== "attempted" && (await kind.aliases?.list(api, id))) || [];
}

/** Whether a delete that fails leaves the resource to its parent, and lets the object go. */
export async function mayLeaveToParent(context: ReadContext): Promise<boolean> {
  return context.kind.detachesWithParent === true && (await isParentTerminating(context));
}

/** Whether the object's namespace, or a parent of its resource, is being deleted. */
async function isParentTerminating({ kind, managed, ports: { cluster } }: ReadContext): Promise<boolean> {
  if (managed.namespaceTerminating || cluster.parents().some(({ deleting }) => deleting)) return true;
  const link = linksOf(kind.fields, managed.spec, managed.namespace).find(({ isParent }) => isParent);
  return link !== undefined && ((await cluster.target(link.target))?.state ?? "deleting") === "deleting";
}

/** Whether `object` depends on `target`, however indirectly. Waiting for such a target would never end. */
async function dependsOn(cluster: ClusterView, object: ObjectName, target: ObjectName): Promise<boolean> {
  const reached = new Map([[objectKey(target), target]]);
  for (const name of reached.values()) {
    for (const dependent of await cluster.dependents(name)) reached.set(objectKey(dependent), dependent);
  }
  return reached.has(objectKey(object));
}

/** Blocks a deletion that would also delete contained resources which no object of this cluster owns. */
export async function checkContents(
  { kind, managed, ports }: ReadContext,
  api: unknown,
  id: Id,
  dependents: Dependent[],
): Promise<Result | undefined> {
  const { listContents, canonicalId } = kind;
  if (listContents === undefined || canonicalId === undefined || managed.settings.deleteContents) return undefined;
  const owned = new Set([canonicalId(id), ...dependents.map(({ identity }) => identity)]);
  const isOurs = (other: Id | undefined): boolean =>
    other !== undefined && (owned.has(canonicalId(other)) || ports.cluster.isOwned(canonicalId(other)));
  const isTakenOver = ({ owner }: Content): boolean => !!owner && parseOwner(owner).cluster !== managed.cluster;
  const unmanaged: string[] = [];
  for (const content of await listContents(api, id)) {
    const isForeign = isTakenOver(content) || !(isOurs(content.id) || isOurs(content.managedBy));
    if (isForeign && !(await wasDeletedByUs(content, managed.cluster))) unmanaged.push(describeId(content.id));
  }
  if (unmanaged.length === 0) return undefined;
  return blocked(
    "HoldsForeignResources",
    `Deletion is blocked: it would also delete ${listSome(unmanaged.sort())}, which no object of this cluster owns`,
    `To delete those too, set ${managed.vocabulary.deleteContents}. To keep all, set ${managed.vocabulary.retain}`,
  );
}

/**
 * A list may still show a resource that we have just deleted. A read can be stale too, so it is trusted only for one
 * with our tag.
 */
async function wasDeletedByUs({ owner, exists }: Content, cluster: string): Promise<boolean> {
  const tagOwner = owner ? parseOwner(owner) : undefined;
  return tagOwner?.cluster === cluster && tagOwner.state !== "released" && (await exists?.()) === false;
}
