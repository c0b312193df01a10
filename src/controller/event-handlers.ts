import { isAlias } from "../engine/dependencies/dependencies.ts";
import type { Dialect } from "../engine/dialect.ts";
import { filterEntries, sameJson } from "../util/json.ts";
import { type KubeObject, nameOf, objectKey } from "../util/object.ts";
import type { ObjectChange } from "./cache/informer.ts";
import type { Manager } from "./manager.ts";
import { wordOf } from "./requeue-terms.ts";

/** Whether two versions of an object or Namespace differ in anything that a reconcile reads, apart from status. */
export function isEdited(dialect: Dialect, before: KubeObject | undefined, after: KubeObject | undefined): boolean {
  if (before === after) return false;
  return !before || !after || !sameJson(reconcileInputsOf(dialect, before), reconcileInputsOf(dialect, after));
}

function reconcileInputsOf(dialect: Dialect, { metadata, appliedVersion }: KubeObject): unknown[] {
  const { uid, generation, deletionTimestamp, finalizers, labels, annotations = {} } = metadata;
  return [
    uid,
    generation,
    deletionTimestamp,
    finalizers,
    labels,
    filterEntries(annotations, dialect.reads),
    appliedVersion,
  ];
}

/**
 * Whether an update must trigger a reconcile. Besides edits, that is so when status turns to "error" or "working": a
 * timed-out status write can land after a later reconcile has succeeded, and would then announce a retry that is not
 * scheduled.
 */
export function needsReconcile(
  dialect: Dialect,
  before: KubeObject | undefined,
  after: KubeObject | undefined,
): boolean {
  if (!before || !after || isEdited(dialect, before, after)) return true;
  const summary = dialect.summaryOf(after);
  return (summary === "error" || summary === "working") && summary !== dialect.summaryOf(before);
}

/** The keys of the other objects that may be waiting for this change. */
export function othersToEnqueue(manager: Manager, change: ObjectChange): string[] {
  return [
    ...dependentsToEnqueue(manager, change),
    ...targetsToEnqueue(manager, change),
    ...usersToEnqueue(manager, change),
    ...conflictsToEnqueue(manager, change),
    ...rejectedToEnqueue(manager, change),
  ];
}

/**
 * Enqueues the objects that refer to this one when it appears, turns ready or terminal, or changes a referenced value.
 * A transient error enqueues nothing, since it would make every synced dependent unready too.
 */
function dependentsToEnqueue({ informers }: Manager, { informer, before, after }: ObjectChange): string[] {
  const { kind, provider } = informer.registered;
  const referrers = informers.referrersOf(kind);
  if (after === undefined || referrers.length === 0) return [];
  const [old, current] = [before && provider.dialect.targetOf(before), provider.dialect.targetOf(after)];
  const turned = current.state !== old?.state && (current.state === "ready" || current.state === "terminal");
  const isNew = before?.metadata.uid !== after.metadata.uid;
  const affected = referrers.filter(
    ({ reference: { path } }) => isNew || turned || !sameJson(old?.valueAt(path), current.valueAt(path)),
  );
  return [...new Set(affected.map(({ registered }) => registered))]
    .flatMap(({ kind }) => informers.started(kind))
    .flatMap((source) =>
      source.referringTo(nameOf(kind, after)).map((object) => objectKey(nameOf(source.registered.kind, object))),
    );
}

/**
 * Enqueues the terminating objects that this dependent may have been blocking. If the dependent names its target by an
 * alias, every terminating object of that kind is a candidate.
 */
function targetsToEnqueue({ informers }: Manager, { informer, before, after }: ObjectChange): string[] {
  const { dialect } = informer.registered.provider;
  if (before === undefined) return [];
  const edited = isEdited(dialect, before, after);
  const remaining = edited || !after ? [] : informer.usesOf(after).filter(({ observed }) => observed);
  const ended = informer
    .usesOf(before)
    .filter(({ name, observed }) => edited || (observed && !remaining.some((use) => use.name === name)));
  const named = ended.flatMap(({ target, dependency, name }) =>
    informers.started(target).flatMap((source) => {
      const objects = isAlias(dependency, name) ? source.deleting() : source.named(name);
      return objects.map((object) => nameOf(target, object));
    }),
  );
  return [...(edited ? informer.targetsOf(before) : []), ...named]
    .filter((target) => informers.started(target).some((each) => each.get(target)?.metadata.deletionTimestamp))
    .map(objectKey);
}

/**
 * Enqueues the objects that name this object's new resource by value, so that retained ones add their retained-by
 * entries to it.
 */
function usersToEnqueue({ informers }: Manager, { informer, before, after }: ObjectChange): string[] {
  const { kind } = informer.registered;
  const sources = informers.usersOf(kind).flatMap((user) => informers.started(user.kind));
  if (!before || !after || sources.length === 0) return [];
  const gained = informer.namesOf(after).filter((name) => !informer.namesOf(before).includes(name));
  return sources.flatMap((source) =>
    gained
      .flatMap((name) => source.using(kind, name))
      .map((object) => objectKey(nameOf(source.registered.kind, object))),
  );
}

/**
 * Enqueues objects whose last call the cloud rejected and whose spec mentions this object, once it is synced or
 * deleted.
 */
function rejectedToEnqueue({ requeueIndex }: Manager, { informer, before, after, latest }: ObjectChange): string[] {
  const { kind, provider } = informer.registered;
  if (requeueIndex.isEmpty() || before === undefined) return [];
  const isSynced = (object: KubeObject): boolean => provider.dialect.summaryOf(object) === "synced";
  if (after && (!isSynced(after) || isSynced(before))) return [];
  const own = objectKey(nameOf(kind, latest));
  const names = [latest.metadata.name, ...informer.namesOf(latest)];
  return names.flatMap((name) => requeueIndex.find(wordOf(name))).filter((key) => key !== own);
}

function conflictsToEnqueue({ locks }: Manager, { informer, before, after }: ObjectChange): string[] {
  if (before === undefined || !locks.hasWaiters()) return [];
  const identity = informer.identityOf(before);
  return identity === undefined || (after && informer.identityOf(after) === identity) ? [] : locks.awaiting(identity);
}
