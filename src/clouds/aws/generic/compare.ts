/* Compares a declared property with the one that AWS shows. */

import { asJsonObject, asList, canonical, isEmpty, isJsonObject, type Json, parseJson } from "../../../util/json.ts";
import { pairUp } from "../../../util/pair-up.ts";
import { samePolicy } from "../documents.ts";
import { resolveNode, type TypeSchema } from "./schema.ts";

/** A place in the properties, with the part of the schema that describes it. */
export interface Place {
  schema: TypeSchema;
  path: string;
  node: Json | undefined;
}

/**
 * Whether the observed value has all that is declared. AWS fills in the members that an object omits, but a map or a
 * document whose members the schema does not list must be the same.
 */
export function covers(place: Place, declared: Json | undefined, observed: Json | undefined): boolean {
  const { schema, path } = place;
  const node = resolveNode(schema, place.node);
  if (schema.writeOnly.includes(path) || (isEmpty(declared) && isEmpty(observed))) return true;
  const within = (step: string, inner: Json | undefined): Place => ({ schema, path: `${path}.${step}`, node: inner });
  if (Array.isArray(declared)) {
    const coversItem = (item: Json, other: Json): boolean => covers(within("*", node.items), item, other);
    return pairUp(declared, asList(observed), coversItem, node.insertionOrder === false);
  }
  if (isJsonObject(declared) && isJsonObject(node.properties)) {
    const [members, live] = [node.properties, asJsonObject(observed)];
    return Object.keys(declared).every((name) => covers(within(name, members[name]), declared[name], live[name]));
  }
  const [wanted, shown] = [asDocument(declared), asDocument(observed)];
  if (isJsonObject(wanted) && wanted.Statement) return samePolicy(JSON.stringify(wanted), JSON.stringify(shown));
  if (/\$lowercase/.test(schema.transforms.get(path) ?? ""))
    return textOf(wanted).toLowerCase() === textOf(shown).toLowerCase();
  return textOf(wanted) === textOf(shown);
}

/** CloudFormation takes a JSON document as an object or as text, and may show the other. */
function asDocument(value: Json | undefined): Json | undefined {
  return typeof value === "string" && value.trimStart().startsWith("{") ? (parseJson(value) ?? value) : value;
}

/** Handlers also show numbers and booleans as text. */
function textOf(value: Json | undefined): string {
  const asText = (_name: string, member: Json): Json => (typeof member === "object" ? member : String(member));
  return canonical(JSON.parse(JSON.stringify(value ?? null), asText));
}
