import { serviceOf } from "../../src/dialects/ack/names.ts";
import type { Members } from "../../src/kind/field.ts";

/** Every property of a schema, at any depth, with its path. `[]` steps into a list and, with `intoMaps`, `{}` into a map. */
export function propertiesIn(schema, prefix = "", intoMaps = false) {
  return Object.entries(schema.properties ?? {}).flatMap(([name, property]) => {
    const path = prefix + name;
    const inner = propertiesBelow(property, path, intoMaps);
    return [{ path, property, required: schema.required?.includes(name), isLeaf: inner.length === 0 }, ...inner];
  });
}

function propertiesBelow(property, path: string, intoMaps: boolean) {
  if (property.items) return propertiesIn(property.items, `${path}[].`, intoMaps);
  if (intoMaps && property.additionalProperties)
    return propertiesBelow(property.additionalProperties, `${path}{}`, true);
  return propertiesIn(property, `${path}.`, intoMaps);
}

/** Each reference field of an AWS kind, by its path. */
export function referencesIn(members: Members, prefix: string) {
  return Object.entries(members).flatMap(([name, { reference, type, required, members: inner, items }]) => {
    if (!reference) return referencesIn(inner ?? items?.members ?? {}, `${prefix}${name}${items ? "[]" : ""}.`);
    const { target, path, field } = reference;
    const flags = { list: type === "list" || undefined, oneRequired: required };
    return [[prefix + field, { kind: `${serviceOf(target)}/${target.kind}`, path, into: prefix + name, ...flags }]];
  });
}
