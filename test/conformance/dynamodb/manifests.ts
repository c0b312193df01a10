import { ACCOUNT, REGION } from "../../../dev/lab/aws.ts";

export const attributes = (...names: string[]) => names.map((attributeName) => ({ attributeName, attributeType: "S" }));

export const keys = (...names: string[]) =>
  names.map((attributeName, position) => ({ attributeName, keyType: position === 0 ? "HASH" : "RANGE" }));

export const units = (readCapacityUnits: number, writeCapacityUnits = readCapacityUnits) => ({
  readCapacityUnits,
  writeCapacityUnits,
});

export const limits = (maxReadRequestUnits: number, maxWriteRequestUnits = maxReadRequestUnits) => ({
  maxReadRequestUnits,
  maxWriteRequestUnits,
});

export const index = (attribute: string, more = {}) => ({
  indexName: `by-${attribute}`,
  keySchema: keys(attribute),
  projection: { projectionType: "ALL" },
  ...more,
});

export const keyArn = (digit: number, region = REGION) =>
  `arn:aws:kms:${region}:${ACCOUNT}:key/${"xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx".replaceAll("x", String(digit))}`;

export const FULL_STREAM = { streamEnabled: true, streamViewType: "NEW_AND_OLD_IMAGES" };

/** The least that a table's manifest says, and more. */
export const onDemandTable = (tableName: string, more = {}) => ({
  tableName,
  billingMode: "PAY_PER_REQUEST",
  attributeDefinitions: attributes("id"),
  keySchema: keys("id"),
  ...more,
});
