import type { CreateGlobalTableInput, GlobalTableDescription, Replica, ReplicaUpdate } from "@aws-sdk/client-dynamodb";
import { arnIn, asList, differenceOf, uses } from "moorline";
import { dynamodb, NOT_FOUND } from "./service.ts";

export default dynamodb.resource<CreateGlobalTableInput, GlobalTableDescription, "GlobalTableName">("GlobalTable", {
  description: "Replication between DynamoDB tables of one name, in the legacy version 2017.11.29.",
  id: "GlobalTableName",
  modelOnly: true,
  errors: { absent: ["GlobalTableNotFoundException"] },
  fields: {
    GlobalTableName: { dependsOn: uses("dynamodb", "Table") },
    ReplicationGroup: {
      unordered: true,
      validate: (replicas) => (asList(replicas).length === 0 ? "must have a region" : undefined),
    },
  },

  create: { op: "createGlobalTable", at: "GlobalTableDescription", uid: "CreationDateTime" },
  async read({ client }, id) {
    const { GlobalTableDescription: table } = await client.describeGlobalTable(id);
    if (!table?.ReplicationGroup?.length) return undefined;
    const { GlobalTableArn: arn, CreationDateTime: uid, GlobalTableStatus: status } = table;
    const state = status === "ACTIVE" ? "ready" : status === "DELETING" ? "deleting" : "busy";
    return { arn, uid, spec: table, status: table, state };
  },
  update: [
    {
      op: "updateGlobalTable",
      fields: ["ReplicationGroup"],
      input: ({ whole, observed }) => ({
        ReplicaUpdates: updatesOf(whole.ReplicationGroup, observed.ReplicationGroup),
      }),
    },
  ],
  // A global table ends with its last replica. Unlike UpdateTable, this call leaves each replica's table and its items.
  delete: ({ client }, id, { observed }) =>
    client.updateGlobalTable({ ...id, ReplicaUpdates: updatesOf([], observed.ReplicationGroup) }),
  async *list({ client }) {
    let ExclusiveStartGlobalTableName: string | undefined;
    do {
      const page = await client.listGlobalTables({ ExclusiveStartGlobalTableName });
      for (const { GlobalTableName = "" } of page.GlobalTables ?? [])
        yield { fields: { globalTableName: GlobalTableName } };
      ExclusiveStartGlobalTableName = page.LastEvaluatedGlobalTableName;
    } while (ExclusiveStartGlobalTableName);
  },
  parent: { nameOf: (aws, id) => arnIn(aws, "dynamodb", `table/${id.GlobalTableName}`), absent: NOT_FOUND },
});

function updatesOf(wanted?: Replica[], present?: Replica[]): ReplicaUpdate[] {
  const { added, removed } = differenceOf(wanted, present, ({ RegionName }) => RegionName);
  return [
    ...added.map(({ RegionName }) => ({ Create: { RegionName } })),
    ...removed.map(({ RegionName }) => ({ Delete: { RegionName } })),
  ];
}
