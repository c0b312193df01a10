import type { ColumnDefinition, GetTableResponse, CreateTableRequest as Spec } from "@aws-sdk/client-keyspaces";
import { type AwsChange, DAY, differenceOf, goesWith, Terminal } from "moorline";
import { keyspaces, SYSTEM_KEYSPACE } from "./service.ts";
import { removeTags } from "./tags.ts";

const BACKUP_LIFE = 35 * DAY;

const provisionedOnly = {
  ignoreWhen: (desired: Partial<Spec>) => (isOnDemand(desired) ? "the table is billed by request" : undefined),
};

export default keyspaces.resource<Spec, GetTableResponse, "keyspaceName" | "tableName">("Table", {
  description: "A table of Amazon Keyspaces, the service for Apache Cassandra's query language.",
  id: { key: ["keyspaceName", "tableName"] },
  arn: "/keyspace/{keyspaceName}/table/{tableName}",
  lasting: true,
  fields: {
    capacitySpecification: { members: { readCapacityUnits: provisionedOnly, writeCapacityUnits: provisionedOnly } },
    defaultTimeToLive: { default: 0 },
    "encryptionSpecification.kmsKeyIdentifier": {
      ignoreWhen: (desired) => (hasOwnedKey(desired) ? "the table has AWS's own key" : undefined),
    },
    keyspaceName: { dependsOn: goesWith("keyspaces", "Keyspace") },
    "pointInTimeRecovery.status": { default: "DISABLED", protects: true },
    schemaDefinition: {
      members: {
        // Columns cannot be dropped, and applications add their own.
        allColumns: { unordered: true, matches: (declared, observed) => missingFrom(observed, declared).length === 0 },
        clusteringKeys: { immutable: true },
        partitionKeys: { immutable: true },
        staticColumns: { immutable: true, unordered: true },
      },
    },
  },

  create: "createTable",
  read: {
    op: "getTable",
    uid: "creationTimestamp",
    state: {
      at: "status",
      ready: ["ACTIVE"],
      failed: ["INACCESSIBLE_ENCRYPTION_CREDENTIALS"],
      deleting: ["DELETING"],
      gone: ["DELETED"],
    },
  },
  // Keyspaces takes one change in a call.
  update: [
    {
      op: "updateTable",
      fields: ["pointInTimeRecovery", "ttl", "defaultTimeToLive", "clientSideTimestamps"],
      each: true,
      blocks: true,
    },
    {
      op: "updateTable",
      fields: ["capacitySpecification"],
      input: ({ whole }) => (isOnDemand(whole) ? { capacitySpecification: { throughputMode: "PAY_PER_REQUEST" } } : {}),
      blocks: true,
    },
    {
      op: "updateTable",
      fields: ["encryptionSpecification"],
      input: ({ whole }) => (hasOwnedKey(whole) ? { encryptionSpecification: { type: "AWS_OWNED_KMS_KEY" } } : {}),
      blocks: true,
    },
    {
      op: "updateTable",
      fields: ["schemaDefinition"],
      input: (change) => ({ addColumns: columnsToAdd(change) }),
      blocks: true,
    },
  ],
  delete: "deleteTable",
  leftoverOf({ keyspaceName, tableName }, { observed }, now) {
    if (observed.pointInTimeRecovery?.status !== "ENABLED") return undefined;
    const data = `the last backup of the table ${keyspaceName}.${tableName}`;
    return { data, until: now + BACKUP_LIFE, needs: "encryptionSpecification" };
  },
  list: {
    op: "listTables",
    at: "tables",
    within: { op: "listKeyspaces", at: "keyspaces", name: "keyspaceName", as: "keyspaceName" },
    managedBy: ({ keyspaceName = "" }) => (SYSTEM_KEYSPACE.test(keyspaceName) ? "Keyspaces" : undefined),
  },
  tags: { remove: removeTags },
});

function isOnDemand({ capacitySpecification }: Partial<Spec>): boolean {
  return capacitySpecification?.throughputMode === "PAY_PER_REQUEST";
}

function hasOwnedKey({ encryptionSpecification }: Partial<Spec>): boolean {
  return encryptionSpecification?.type === "AWS_OWNED_KMS_KEY";
}

/** A type's letter case and spacing mean nothing. */
function missingFrom(present: ColumnDefinition[] = [], wanted: ColumnDefinition[] = []): ColumnDefinition[] {
  return differenceOf(wanted, present, ({ name, type = "" }) => [name, type.toLowerCase().replace(/\s/g, "")]).added;
}

function columnsToAdd({ whole, observed }: AwsChange<Spec>): ColumnDefinition[] {
  const present = observed.schemaDefinition?.allColumns ?? [];
  const missing = missingFrom(present, whole.schemaDefinition?.allColumns);
  const retyped = present.find(({ name }) => missing.some((column) => column.name === name));
  if (!retyped) return missing;
  throw new Terminal(
    `Keyspaces cannot change a column's type. In spec.schemaDefinition.allColumns, give ${retyped.name} the type ${retyped.type}`,
  );
}
