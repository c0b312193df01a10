/* Expands the rules that an ARM field states as data into the functions that the engine and the wire mapping call. */

import { coversField, withPartialItems } from "../../kind/covers.ts";
import { asJsonObject, asList, isEmpty, type Json, mapValues } from "../../util/json.ts";
import { type ArmField, type ArmMembers, type Codec, type Comparison, lowerCase, normalizeLocation } from "./fields.ts";
import { withoutOwner } from "./tags.ts";

const NORMALIZERS: Record<Comparison, (value: Json) => Json> = {
  word: lowerCase,
  location: normalizeLocation,
  labels: withLowerCaseKeys,
  // A manifest that was exported from Azure has the owner tag, which is not part of the desired state.
  tags: (value) => withLowerCaseKeys(withoutOwner(value)),
};

const IDENTITY_MAP: Codec = {
  toWire: (items) =>
    asList(items).length === 0
      ? null
      : Object.fromEntries(asList(items).map((item) => [asJsonObject(item).reference, {}])),
  fromWire: (map): Json => Object.keys(asJsonObject(map)).map((id) => ({ reference: id })),
};

export function expandRules(members: ArmMembers): ArmMembers {
  return withPartialItems(mapValues(members, expand), (leaf, satisfiedBy) =>
    hasParts(leaf) ? { satisfiedBy } : undefined,
  );
}

function expand(field: ArmField): ArmField {
  const { compareAs, identityMap, atomic, members, items } = field;
  const expanded: ArmField = {
    ...(compareAs && { normalize: NORMALIZERS[compareAs] }),
    ...(identityMap && { codec: IDENTITY_MAP }),
    ...field,
    ...(members && { members: mapValues(members, expand) }),
    ...(items && { items: expand(items) }),
  };
  return atomic ? asOneValue(expanded) : expanded;
}

/** The engine does not descend into an object that has a `normalize`. */
function asOneValue(field: ArmField): ArmField {
  // Azure returns an object that is not set as an empty one.
  const normalize = (value: Json): Json => (isEmpty(value) ? null : value);
  return { ...field, normalize, satisfiedBy: (declared, observed) => coversField(field, declared, observed) };
}

function hasParts({ type, members, items, unordered }: ArmField): boolean {
  if (items === undefined) return members !== undefined;
  return items.type !== "string" || items.satisfiedBy !== undefined || (type === "list" && unordered === undefined);
}

function withLowerCaseKeys(value: Json): Json {
  return Object.fromEntries(Object.entries(asJsonObject(value)).map(([key, item]) => [key.toLowerCase(), item]));
}
