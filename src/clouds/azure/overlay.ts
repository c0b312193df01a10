/* Lays the managed fields over Azure's reply, which gives the body of an update's PUT. */

import { addedItems } from "../../kind/covers.ts";
import { isMarker, isWhole, leavesOf } from "../../kind/field.ts";
import type { Change } from "../../kind/kind.ts";
import {
  asJsonObject,
  asList,
  getPath,
  isEmpty,
  isWithin,
  type Json,
  type JsonObject,
  sameJson,
  withPath,
} from "../../util/json.ts";
import { coversJson } from "./covers.ts";
import type { ArmField, ArmMembers } from "./fields.ts";
import { getAt, setAt } from "./paths.ts";
import { isVariant, onWire, valueToWire, withDiscriminator } from "./wire.ts";

/** One object of a spec, three times. */
export interface Edit {
  /** The observed values, overlaid with the managed ones. */
  wanted: JsonObject;
  observed: JsonObject;
  declared: JsonObject;
  /** The paths, from this object, of the leaves that differ. */
  paths: string[];
}

/** Whether the spec has a value at the path, other than an empty one or `false`. */
export function isGiven(spec: JsonObject, path: string): boolean {
  const value = getPath(spec, path);
  return !isEmpty(value) && value !== false;
}

/** Takes out of `wanted` each undeclared field that is `supersededBy` a changed one. */
export function withoutSuperseded(members: ArmMembers, edit: Edit): Edit {
  const superseded = supersededIn(members, edit, "").filter((path) => getPath(edit.declared, path) === undefined);
  return { ...edit, wanted: superseded.reduce((rest, path) => withPath(rest, path, undefined), edit.wanted) };
}

function supersededIn(members: ArmMembers, edit: Edit, prefix: string): string[] {
  const isNew = (path: string): boolean =>
    isGiven(edit.declared, path) && edit.paths.some((other) => isWithin(other, path));
  return Object.entries(members).flatMap(([name, field]) => [
    ...(field.supersededBy?.some(isNew) ? [prefix + name] : []),
    ...supersededIn(field.members ?? {}, edit, `${prefix}${name}.`),
  ]);
}

/** The spec that an update sends. A field that Azure decides stays as read, and one that it would refuse is left out. */
export function wantedOf(members: ArmMembers, { whole, declared, observed, paths = [] }: Change): JsonObject {
  const leaves: { path: string; field: ArmField }[] = leavesOf(members);
  return leaves.reduce((wanted, { path, field }) => {
    if (getPath(declared, path) === undefined && field.leftOutWhen?.(declared, observed))
      return withPath(wanted, path, undefined);
    const live = getPath(observed, path);
    // A repair may repeat a create that has failed. Without its source, a restore would then yield an empty resource.
    const mayBeCreate = paths.length === 0 && live === undefined;
    return mayBeCreate || field.ignoreWhen?.(whole, observed) === undefined ? wanted : withPath(wanted, path, live);
  }, whole);
}

/** Writes into the body each field in which `wanted` differs from `observed`. Everything else stays as ARM sent it. */
export function overlay(members: ArmMembers, body: JsonObject, edit: Edit): JsonObject {
  const chosen = Object.keys(members).find((name) => members[name]?.variant && edit.declared[name] !== undefined);
  return onWire(members).reduce((result, [name, path, field]) => {
    const [value, live] = [edit.wanted[name], getAt(result, path)];
    if (field.variant && chosen !== undefined && name !== chosen) return result;
    const isBlank = field.type === "object" && sameJson(value, {}) && !isMarker(field);
    if (sameJson(value, edit.observed[name]) || isBlank) return result;
    const isLeaf = field.members === undefined || field.codec !== undefined || isWhole(field);
    const differs = edit.paths.some((other) => other === name || other.startsWith(`${name}.`));
    return setAt(
      result,
      path,
      isLeaf ? leafOver(field, value, live, differs) : objectOver(field, live, within(edit, name)),
    );
  }, body);
}

function within({ wanted, observed, declared, paths }: Edit, name: string): Edit {
  return {
    wanted: asJsonObject(wanted[name]),
    observed: asJsonObject(observed[name]),
    declared: asJsonObject(declared[name]),
    paths: paths.filter((path) => path.startsWith(`${name}.`)).map((path) => path.slice(name.length + 1)),
  };
}

/**
 * A leaf that is in sync, and that the reply shows in full, stays as read. So an unrelated update does not reset the
 * members that the items of a list leave to Azure.
 */
function leafOver(
  field: ArmField,
  value: Json | undefined,
  live: Json | undefined,
  differs: boolean,
): Json | undefined {
  if (value === undefined) return undefined;
  const own = valueToWire(field, value);
  const whole = Array.isArray(own) ? [...own, ...addedItems(field, own, asList(live))] : own;
  return !differs && live !== undefined && coversJson(whole, live) ? live : whole;
}

/** An alternative starts afresh if the resource has another, and goes whole when its discriminator is removed. */
function objectOver(field: ArmField, live: Json | undefined, edit: Edit): JsonObject | undefined {
  const { members = {}, variant } = field;
  const isRemoved = variant && sameJson(edit.declared, {}) && edit.wanted[variant.key] === undefined;
  const inner = isRemoved ? {} : overlay(members, isVariant(field, live) ? asJsonObject(live) : {}, edit);
  return Object.keys(inner).length > 0 ? withDiscriminator(field, inner) : undefined;
}
