/* Specs with a value in every field, for the kinds that have no example. */
import type { ArmField, ArmMembers } from "../../src/clouds/azure/fields.ts";
import { filterEntries, mapValues } from "../../src/util/json.ts";
import { groupId } from "../support/azure.ts";

export const SECRET = { name: "input", key: "key" };

/** These say what state a resource is in, so an arbitrary value would keep it from being ready. */
const STATES = { provisioningState: "Succeeded", "privateLinkServiceConnectionState.status": "Approved" };

/** A field that Azure ignores whatever the spec has, such as the source of a restore, stays as it was created. */
const cannotChange = ({ immutable, ignoreWhen }: ArmField) => immutable === true || ignoreWhen?.({}, {}) !== undefined;

/**
 * Each scalar differs from every other, and from its value in another `round` unless it cannot change. Of several
 * alternatives, the one at `choice` is taken.
 */
export function generateSpec(fields: ArmMembers, round: number, choice = 0) {
  let count = 1000;
  const objectOf = (members: ArmMembers, path: string, fixed: boolean) => {
    const variants = Object.keys(members).filter((name) => members[name].variant);
    const isTaken = (name: string, { variant, writeOnly }: ArmField) =>
      writeOnly !== "request-only" && (!variant || name === variants[choice % variants.length]);
    // Two fields that share a place in ARM's JSON stand for each other.
    const isFirstThere = (name: string, { wire = name, variant }: ArmField) =>
      variant !== undefined || Object.keys(members).find((other) => (members[other].wire ?? other) === wire) === name;
    const taken = filterEntries(members, (name, field) => isTaken(name, field) && isFirstThere(name, field));
    return mapValues(taken, (field, name) => valueFor(field, `${path}.${name}`, fixed || cannotChange(field)));
  };
  const valueFor = (field: ArmField, path: string, fixed: boolean) => {
    const { type, members, items, variant } = field;
    const number = ++count + (fixed ? 0 : round * 1000);
    if (field.secret) return type === "map" ? { name: SECRET.name } : SECRET;
    if (field.reference) return { armId: groupId(`text${number}`) };
    if (members) return { ...objectOf(members, path, fixed), ...(variant && { [variant.key]: variant.value }) };
    // An item of another name would be a further one, beside the first.
    if (field.extendedBy) return [{ ...valueFor(items, path, fixed), [field.extendedBy.key]: "first" }];
    if (items) return type === "list" ? [valueFor(items, path, fixed)] : { key: valueFor(items, path, fixed) };
    if (type === "boolean") return fixed || round === 0;
    const state = Object.keys(STATES).find((name) => path.endsWith(`.${name}`));
    return type === "string" ? (STATES[state] ?? `text${number}`) : number;
  };
  return objectOf(fields, "", false);
}

/** The generated texts and numbers in a value, sorted. */
export function generatedIn(value) {
  return [...new Set(JSON.stringify(value ?? null).match(/text\d{4}|(?<=[:[])\d{4}\b/g))].sort();
}
