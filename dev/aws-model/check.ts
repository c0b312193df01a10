import type { NormalizedSchema } from "@smithy/core/schema";

/** Where a structure's static schema has the names of its members, and how many of the first are required. */
const [NAMES, REQUIRED] = [4, 6];

/** Says where a value, in the SDK's names and types, departs from the model. The SDK would drop an unknown member silently. */
export function faultsOf(schema: NormalizedSchema, value: unknown, path: string): string[] {
  if (value === undefined || value === null || schema.isDocumentSchema() || schema.isUnitSchema()) return [];
  if (!hasType(schema, value)) return [`${path} has the wrong type: ${JSON.stringify(value)}`];
  if (schema.isStructSchema()) return faultsOfMembers(schema, Object(value), path);
  if (!schema.isListSchema() && !schema.isMapSchema()) return [];
  return Object.entries(value).flatMap(([key, item]) => faultsOf(schema.getValueSchema(), item, `${path}.${key}`));
}

export function hasType(schema: NormalizedSchema, value: unknown): boolean {
  if (schema.isDocumentSchema()) return true;
  if (schema.isListSchema()) return Array.isArray(value);
  if (schema.isTimestampSchema()) return value instanceof Date;
  if (schema.isBlobSchema()) return value instanceof Uint8Array || typeof value === "string";
  if (schema.isStringSchema()) return typeof value === "string" || value instanceof String;
  if (schema.isBooleanSchema()) return typeof value === "boolean";
  if (schema.isNumericSchema()) return typeof value === "number";
  return typeof value === "object" && !Array.isArray(value) && !(value instanceof Date);
}

function faultsOfMembers(schema: NormalizedSchema, object: Record<string, unknown>, path: string): string[] {
  const members = schema.getMemberSchemas();
  const sent = Object.keys(object).filter((name) => object[name] !== undefined);
  const structure = Object(schema.getSchema());
  const required: string[] = structure[NAMES].slice(0, structure[REQUIRED] ?? 0);
  return [
    ...required
      .filter((name) => !sent.includes(name) && !members[name]?.isIdempotencyToken())
      .map((name) => `${path}.${name} is required`),
    ...(schema.isUnionSchema() && sent.length !== 1 ? [`${path} is a union, and has ${sent.length} members`] : []),
    ...sent.flatMap((name) =>
      members[name] ? faultsOf(members[name], object[name], `${path}.${name}`) : `${path}.${name} is not in the model`,
    ),
  ];
}
