import type { Dialect } from "../engine/dialect.ts";
import { filterEntries, sameJson } from "../support/json.ts";
import { type KubeObject, nameOf, objectKey } from "../support/object.ts";
import type { ObjectChange } from "./collection.ts";
import type { Workplace } from "./workplace.ts";

/** Whether a pass would see a difference, status apart, between two versions of an object or Namespace. */
export function isEdited(dialect: Dialect, before: KubeObject | undefined, after: KubeObject | undefined): boolean {
  if (before === after) return false;
  return !before || !after || !sameJson(whatPassesRead(dialect, before), whatPassesRead(dialect, after));
}

function whatPassesRead(dialect: Dialect, { metadata }: KubeObject): unknown[] {
  const { uid, generation, deletionTimestamp, finalizers, labels, annotations = {} } = metadata;
  return [uid, generation, deletionTimestamp, finalizers, labels, filterEntries(annotations, dialect.reads)];
}

/**
 * Whether the later version needs a pass that the earlier did not. A status write that had no answer can land after
 * later passes have found nothing to write, and must not be left promising a retry that nobody plans.
 */
export function needsPass(dialect: Dialect, before: KubeObject | undefined, after: KubeObject | undefined): boolean {
  if (!before || !after || isEdited(dialect, before, after)) return true;
  const summary = dialect.summaryOf(after);
  return (summary === "error" || summary === "working") && summary !== dialect.summaryOf(before);
}

/** The keys of the other objects that this change may let go on. */
export function othersToWake(workplace: Workplace, change: ObjectChange): string[] {
  return [
    ...dependantsToWake(workplace, change),
    ...targetsToWake(workplace, change),
    ...rivalsToWake(workplace, change),
  ];
}

/**
 * A dependant wakes when its target appears, turns ready or terminal, or has a new value. A target's passing
 * trouble wakes nobody: it would turn every settled dependant unready too.
 */
function dependantsToWake({ collections }: Workplace, { collection, before, after }: ObjectChange): string[] {
  const { kind, provider } = collection.binding;
  const referrers = collections.referrersOf(kind);
  if (after === undefined || referrers.length === 0) return [];
  const [old, current] = [before && provider.dialect.targetOf(before), provider.dialect.targetOf(after)];
  const turned = current.state !== old?.state && (current.state === "ready" || current.state === "terminal");
  const isNew = before?.metadata.uid !== after.metadata.uid;
  const affected = referrers.filter(
    ({ reference: { path } }) => isNew || turned || !sameJson(old?.valueAt(path), current.valueAt(path)),
  );
  return [...new Set(affected.map(({ binding }) => binding))]
    .flatMap(({ kind }) => collections.started(kind))
    .flatMap((source) =>
      source.referringTo(nameOf(kind, after)).map((object) => objectKey(nameOf(source.binding.kind, object))),
    );
}

/** An object that is being deleted may be waiting for this dependant. */
function targetsToWake({ collections }: Workplace, { collection, before, after }: ObjectChange): string[] {
  const { dialect } = collection.binding.provider;
  if (before === undefined || !isEdited(dialect, before, after)) return [];
  return collection
    .targetsOf(before)
    .filter((target) => collections.started(target).some((each) => each.get(target)?.metadata.deletionTimestamp))
    .map(objectKey);
}

function rivalsToWake({ reservations }: Workplace, { collection, before, after }: ObjectChange): string[] {
  if (before === undefined || !reservations.hasWaiters()) return [];
  const identity = collection.identityOf(before);
  return identity === undefined || (after && collection.identityOf(after) === identity)
    ? []
    : reservations.awaiting(identity);
}
