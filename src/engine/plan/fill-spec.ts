import { sameMeaning } from "../../kind/compare.ts";
import { isUnreadable, isUnset, type Leaf, leavesOf } from "../../kind/field.ts";
import {
  filterEntries,
  getPath,
  isEmpty,
  isJsonObject,
  isWithin,
  type Json,
  type JsonObject,
  mapValues,
  withPath,
} from "../../util/json.ts";
import type { FoundResource } from "../observe/observe.ts";
import { hidesSecrets, leavesWithSecrets } from "../observe/sensitive.ts";
import type { Event } from "../ports.ts";
import { referenceSites } from "../resolve/references.ts";
import { userTags } from "../resolve/tags.ts";
import type { Claim } from "../state/claim.ts";
import { isUnread } from "./differences.ts";
import type { PlanInput } from "./input.ts";

/** A merge patch of the spec, by path. `null` removes a value, also within an object or a map. */
export type Fill = Map<string, Json>;

/**
 * What adoption writes to the spec. With `overwrite`, live values replace declared ones, so that a placeholder in the
 * manifest changes nothing in the cloud. Immutable fields are not replaced, and still have to match.
 */
export function fillFromResource(input: PlanInput, found: FoundResource, overwrite: boolean): Fill {
  const { kind, managed } = input;
  const live = liveSpec(input, found);
  const sites = referenceSites(kind.fields, managed.spec, managed.namespace);
  const fill: Fill = new Map();
  for (const leaf of leavesOf(kind.fields).filter(isReadable)) {
    const { path, field } = leaf;
    const [declared, value] = [getPath(managed.spec, path), getPath(live, path)];
    const references = sites.filter((site) => site.leaf === path);
    const filling = field.volatile || isUnset(field, value) || hidesSecrets(field, value) ? null : (value ?? null);
    if (declared === undefined && references.length === 0) {
      if (filling !== null) fill.set(path, filling);
    } else if (overwrite && isPlaceholder(input, found, leaf, value, references.length > 0)) {
      // The CRD rejects a new value for an immutable field, but allows removing it.
      fill.set(path, field.immutableInCrd && declared ? null : replacing(declared, filling));
      if (field.reference && field.reference.field !== nameOf(path) && references.length > 0)
        fill.set(siblingOf(path, field.reference.field), null);
    }
  }
  return withExpectedObjects(input, fill);
}

/** Warns of the live values that adoption left out of the spec because they may be secrets. */
export function warnOfUnfilled({ kind, managed }: PlanInput, { observedState }: FoundResource): Event[] {
  return leavesWithSecrets(kind.fields, observedState.spec)
    .filter(({ path }) => getPath(managed.spec, path) === undefined)
    .map(({ path }) => ({
      type: "Warning",
      reason: "FieldLeftOut",
      message: `Adoption left out spec.${path}, which may hold secrets. It stays as it is until it is declared`,
    }));
}

/**
 * Whether the declared value would be written to the cloud if it stayed. If the live value could not be read, it might.
 */
function isPlaceholder(
  { managed, resolved }: PlanInput,
  found: FoundResource,
  { path, field }: Leaf,
  value: Json | undefined,
  referred: boolean,
): boolean {
  const wanted = getPath(referred ? resolved.spec : managed.spec, path);
  if (field.immutable && (wanted !== "" || field.immutableInCrd)) return false;
  if (referred && resolved.unknowns.some(({ leaf }) => leaf === path)) return false;
  if (isUnread(found, path)) return !field.required;
  if (referred && wanted !== undefined && field.satisfiedBy?.(wanted, value ?? null)) return false;
  return !sameMeaning(field, wanted, found.sensitiveValues?.[path] ?? value);
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf(".") + 1);
}

function siblingOf(path: string, name: string): string {
  return path.slice(0, path.lastIndexOf(".") + 1) + name;
}

/** A merge patch that replaces `declared` with `value`. It must set each member that is to be removed to null. */
function replacing(declared: Json | undefined, value: Json): Json {
  if (!isJsonObject(declared) || !isJsonObject(value)) return value;
  const kept = filterEntries(value, (_name, member) => member !== undefined);
  return {
    ...mapValues(declared, () => null),
    ...mapValues(kept, (member, name) => replacing(declared[name], member ?? null)),
  };
}

/** The value that results from such a patch. */
function withoutRemovals(value: Json | undefined): Json | undefined {
  if (!isJsonObject(value)) return value ?? undefined;
  return filterEntries(mapValues(value, withoutRemovals), (_name, member) => member !== undefined);
}

function isReadable({ field }: Leaf): boolean {
  return !isUnreadable(field) && field.writeOnly !== "request-only";
}

/**
 * Adds the empty objects that a filled spec must have: those that the CRD requires and, as in ACK, the parent of the
 * tags.
 */
function withExpectedObjects({ kind, managed }: PlanInput, fill: Fill): Fill {
  const paths = [...Object.keys(managed.spec), ...fill.keys()];
  for (const [name, { required, members, secret }] of Object.entries(kind.fields)) {
    const expected = required || kind.tagging?.field.startsWith(`${name}.`);
    if (expected && members && !secret && !paths.some((path) => isWithin(path, name))) fill.set(name, {});
  }
  return fill;
}

/**
 * The cloud-generated values that the spec lacks. A managed field is skipped: it was in the spec before, so the user
 * removed it.
 */
export function lateInitialize(input: PlanInput, claim: Claim, found: FoundResource): Fill {
  const { spec, settings } = input.managed;
  const wanted = ({ path, field }: Leaf): boolean =>
    field.whenOmitted === "late-init" &&
    getPath(spec, path) === undefined &&
    ![...claim.managedPaths, ...settings.ignoredPaths].some((excluded) => isWithin(path, excluded));
  const leaves = settings.lateInitialize && !isEmpty(spec) ? fillableLeaves(input, found).filter(wanted) : [];
  return new Map(
    leaves.flatMap(({ path, field }): [string, Json][] => {
      const value = getPath(found.observedState.spec, path) ?? null;
      return isUnset(field, value) || hidesSecrets(field, value) ? [] : [[path, value]];
    }),
  );
}

/** A field that a reference supplies is never late initialised: the resolved value must not enter the spec. */
function fillableLeaves({ kind, managed }: PlanInput, found: FoundResource): Leaf[] {
  const referred = referenceSites(kind.fields, managed.spec, managed.namespace).map(({ leaf }) => leaf);
  return leavesOf(kind.fields).filter(
    (leaf) => isReadable(leaf) && !referred.includes(leaf.path) && !isUnread(found, leaf.path),
  );
}

function liveSpec({ kind: { tagging }, managed }: PlanInput, { observedState }: FoundResource): JsonObject {
  if (tagging === undefined) return observedState.spec;
  const tags = userTags(managed.settings, tagging.ownerKey, observedState.tags ?? {});
  return withPath(observedState.spec, tagging.field, tagging.fromTags(tags));
}

export function patchOf(fill: Fill): JsonObject | undefined {
  return fill.size === 0
    ? undefined
    : [...fill].reduce((patch: JsonObject, [path, value]) => withPath(patch, path, value), {});
}

/** The input as it will be once the fill is stored. */
export function withFill(input: PlanInput, fill: Fill): PlanInput {
  const apply = (spec: JsonObject): JsonObject =>
    [...fill].reduce((fields, [path, value]) => withPath(fields, path, withoutRemovals(value)), spec);
  const { managed, resolved } = input;
  return {
    ...input,
    managed: { ...managed, spec: apply(managed.spec) },
    resolved: { ...resolved, spec: apply(resolved.spec) },
  };
}
