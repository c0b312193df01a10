import { awsService, linkRoleOf, MINUTE, SECOND } from "moorline";

export const SYSTEM_KEYSPACE: RegExp = /^system(_schema(_mcs)?|_multiregion_info)?$/;

export const keyspaces = awsService({
  name: "keyspaces",
  actionPrefix: "cassandra",
  sdk: () => import("@aws-sdk/client-keyspaces"),
  lag: 10 * SECOND,
  // A new keyspace or table is not found until its creation has got under way.
  createLag: MINUTE,
  modelOnly: true,
  errors: { absent: ["ResourceNotFoundException"] },
  tags: { list: { op: "listTagsForResource", at: "tags" }, add: "tagResource" },
  permissions: {
    // IAM knows the operations by their statements in CQL.
    actions: {
      CreateKeyspace: "Create",
      CreateTable: "Create",
      DeleteKeyspace: "Drop",
      DeleteTable: "Drop",
      GetKeyspace: "Select",
      GetTable: "Select",
      ListKeyspaces: "Select",
      ListTables: "Select",
      ListTagsForResource: "Select",
      UpdateTable: "Alter",
    },
    implied: [
      linkRoleOf(
        ["replication.cassandra"],
        "Keyspaces makes its linked role with an account's first multi-region keyspace",
      ),
      { name: "Tags", actions: ["cassandra:Alter"], reason: "A change of tags alters the keyspace or the table" },
    ],
    leftOut:
      "kms:DescribeKey and kms:CreateGrant on a table's key; for a multi-region keyspace, the actions of cassandra that end in MultiRegionResource",
  },
});
