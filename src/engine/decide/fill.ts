import { type Fields, getPath, isEmpty, isWithin, type Json, withPath } from "../../support/json.ts";
import type { Claim } from "../claim.ts";
import { sameMeaning } from "../compare.ts";
import { isUnreadable, type Leaf, leavesOf } from "../field.ts";
import type { Found } from "../observe.ts";
import { referenceSites } from "../references.ts";
import type { Situation } from "../situation.ts";
import { userTags } from "../tags.ts";
import { isUnread } from "./differences.ts";

/** Values to write to the spec, by path. `null` removes one. */
export type Fill = Map<string, Json>;

/**
 * What adoption writes to the spec. With `overwrite` the resource is the truth, so that a placeholder in the
 * manifest changes nothing in the cloud. A declared name, or whatever else cannot change, still has to match.
 */
export function fillFromResource(situation: Situation, found: Found, overwrite: boolean): Fill {
  const live = liveSpec(situation, found);
  const fill: Fill = new Map();
  for (const { path, field } of fillableLeaves(situation, found)) {
    const declared = getPath(situation.subject.spec, path);
    const value = getPath(live, path);
    if (declared === undefined) {
      if (!isEmpty(value)) fill.set(path, value ?? null);
    } else if (
      overwrite &&
      !field.frozen &&
      !(field.immutable && declared !== "") &&
      !sameMeaning(field, declared, value)
    ) {
      fill.set(path, isEmpty(value) ? null : (value ?? null));
    }
  }
  return withExpectedObjects(situation, fill);
}

/** Some objects are there though empty: one that the CRD requires, and, as in ACK, one that holds the tags. */
function withExpectedObjects({ kind, subject }: Situation, fill: Fill): Fill {
  const paths = [...Object.keys(subject.spec), ...fill.keys()];
  for (const [name, { required, members, secret }] of Object.entries(kind.fields)) {
    const expected = required || kind.tagging?.field.startsWith(`${name}.`);
    if (expected && members && !secret && !paths.some((path) => isWithin(path, name))) fill.set(name, {});
  }
  return fill;
}

/** Generated values that the spec lacks. One that is held has been written before, and was removed on purpose. */
export function lateInitialize(situation: Situation, claim: Claim, found: Found): Fill {
  const { spec, settings } = situation.subject;
  const wanted = ({ path, field }: Leaf): boolean =>
    field.generated === true &&
    getPath(spec, path) === undefined &&
    ![...claim.held, ...settings.ignoredPaths].some((excluded) => isWithin(path, excluded));
  const leaves = settings.lateInitialize && !isEmpty(spec) ? fillableLeaves(situation, found).filter(wanted) : [];
  const values = leaves.map(({ path }): [string, Json] => [path, getPath(found.reading.spec, path) ?? null]);
  return new Map(values.filter(([, value]) => !isEmpty(value)));
}

/** A field that a reference supplies is never written: the resolved value must not enter the spec. */
function fillableLeaves({ kind, subject }: Situation, found: Found): Leaf[] {
  const referred = referenceSites(kind.fields, subject.spec, subject.namespace).map(({ leaf }) => leaf);
  return leavesOf(kind.fields).filter(
    ({ path, field }) =>
      !isUnreadable(field) && !field.callOption && !referred.includes(path) && !isUnread(found, path),
  );
}

function liveSpec({ kind: { tagging }, subject }: Situation, { reading }: Found): Fields {
  if (tagging === undefined) return reading.spec;
  const tags = userTags(subject.settings, tagging.ownerKey, reading.tags ?? {});
  return withPath(reading.spec, tagging.field, tagging.fromTags(tags));
}

export function patchOf(fill: Fill): Fields | undefined {
  return fill.size === 0
    ? undefined
    : [...fill].reduce((patch: Fields, [path, value]) => withPath(patch, path, value), {});
}

/** The situation once the fill is stored. */
export function withFill(situation: Situation, fill: Fill): Situation {
  const apply = (spec: Fields): Fields =>
    [...fill].reduce((fields, [path, value]) => withPath(fields, path, value ?? undefined), spec);
  const { subject, inputs } = situation;
  return {
    ...situation,
    subject: { ...subject, spec: apply(subject.spec) },
    inputs: { ...inputs, spec: apply(inputs.spec) },
  };
}
