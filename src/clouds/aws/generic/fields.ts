/* Turns a type's schema into the fields of `spec.properties`. */

import type { Field, Members } from "../../../kind/field.ts";
import {
  asJsonObject,
  filterEntries,
  isJsonObject,
  isWithin,
  type Json,
  type JsonObject,
  mapValues,
} from "../../../util/json.ts";
import { covers, type Place } from "./compare.ts";
import { resolveNode, type TypeSchema } from "./schema.ts";

/** A deeper object is managed as one value. That also ends the schemas that are recursive. */
const MAX_DEPTH = 4;

/** The properties, in a resource of any type, that commonly hold secrets which a read returns. */
const SECRET_NAME =
  /(password|passphrase|secret|secret(string|value|key|accesskey)|privatekey|apikey|sharedkey|streamkey|token|credentials?|userdata|environment(variables)?|variables|connectionstring)$/i;

export function mayHoldSecrets(name: string, value: Json | undefined): boolean {
  if (typeof value === "boolean" || value === null || value === undefined) return false;
  if (SECRET_NAME.test(name)) return true;
  return typeof value === "object" && Object.entries(value).some(([inner, member]) => mayHoldSecrets(inner, member));
}

/** A property called `Value` is what its type is called, such as an `ApiKey`. */
export function qualified({ type }: TypeSchema, name: string): string {
  return name === "Value" ? type : name;
}

const knownFields = new WeakMap<TypeSchema, Members>();

/**
 * A schema gives no reliable defaults, and any property may be what keeps the resource private or its data safe. So
 * removing one leaves its live value.
 */
export function propertyFields(schema: TypeSchema): Members {
  const members = knownFields.get(schema) ?? membersAt(schema, "", schema.document, 1);
  knownFields.set(schema, members);
  return members;
}

function membersAt(schema: TypeSchema, prefix: string, node: JsonObject, depth: number): Members {
  const writable = filterEntries(asJsonObject(node.properties), (name) => !schema.readOnly.includes(prefix + name));
  return mapValues(writable, (member, name) => fieldAt({ schema, path: prefix + name, node: member }, depth));
}

function fieldAt(place: Place, depth: number): Field {
  const { schema, path } = place;
  const node = resolveNode(schema, place.node);
  const writeOnly = schema.writeOnly.some((other) => isWithin(path, other));
  // A write-only object is sent whole with every patch, unless a part of it may be sent only once.
  const isWhole = writeOnly && !schema.createOnly.some((other) => other.startsWith(`${path}.`));
  if (hasPlainMembers(node) && depth < MAX_DEPTH && !isWhole)
    return { type: "object", members: membersAt(schema, `${path}.`, node, depth + 1) };
  const immutable = [...schema.createOnly, ...schema.identifier].some((other) => isWithin(path, other));
  const isList = node.type === "array";
  return {
    type: isList ? "list" : "string",
    immutable,
    writeOnly,
    whenOmitted: "clear",
    protects: true,
    loweredBy: isList ? undefined : 'the value that it should have, or "" for none',
    satisfiedBy: (declared, observed) => covers(place, declared, observed),
    sensitive: (live) =>
      qualified(schema, path)
        .split(".")
        .some((name) => mayHoldSecrets(name, live)),
    // Such a difference could never be settled, and would stop every other update.
    ignoreWhen: immutable && isRewritten(schema, path) ? () => "AWS shows it in a form of its own" : undefined,
  };
}

function isRewritten({ transforms }: TypeSchema, path: string): boolean {
  return !/^\$lowercase\(\w+\)$/.test(transforms.get(path) ?? "$lowercase(any)");
}

/**
 * An object is managed member by member, unless its members are alternatives, of which only one may remain, or may be
 * others than the schema lists.
 */
function hasPlainMembers({ properties, oneOf, anyOf, additionalProperties }: JsonObject): boolean {
  const names = Object.keys(asJsonObject(properties));
  return (
    names.length > 0 && !oneOf && !anyOf && additionalProperties === false && !names.some((name) => name.includes("."))
  );
}

/** The declared paths that the type lacks, or that only AWS sets. */
export function unknownPaths(members: Members, declared: JsonObject, prefix = ""): string[] {
  return Object.entries(declared).flatMap(([name, value]) => {
    const field = Object.hasOwn(members, name) ? members[name] : undefined;
    if (field === undefined) return [prefix + name];
    if (field.members === undefined) return [];
    return isJsonObject(value) ? unknownPaths(field.members, value, `${prefix}${name}.`) : [prefix + name];
  });
}
