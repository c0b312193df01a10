import { awsService, linkRoleOf, MINUTE } from "moorline";

export const docdb = awsService({
  name: "docdb",
  actionPrefix: "rds",
  sdk: () => import("@aws-sdk/client-docdb"),
  lag: MINUTE,
  errors: {
    // The first ends once a read has caught up with the protection, the second once the instances have left the subnet.
    transient: [/disable deletion protection/, /subnets to be deleted are currently in use/],
    // DocumentDB may not see a new subnet yet.
    ambiguous: [/Some input subnets in .* are invalid/],
    terminal: [
      "DBSubnetGroupDoesNotCoverEnoughAZs",
      "InvalidParameter",
      "InvalidParameterCombination",
      "InvalidParameterValue",
      "InvalidSubnet",
      "NetworkTypeNotSupported",
      "UpgradeFailed",
    ],
  },
  tags: {
    list: { op: "listTagsForResource", at: "TagList" },
    add: "addTagsToResource",
    remove: "removeTagsFromResource",
  },
  permissions: {
    implied: [
      linkRoleOf(["rds"], "DocumentDB makes RDS's linked role with an account's first cluster"),
      {
        name: "FinalSnapshot",
        actions: ["rds:CreateDBClusterSnapshot"],
        reason: "A cluster is deleted with a final snapshot",
      },
    ],
    leftOut:
      "kms:DescribeKey and kms:CreateGrant on a cluster's keys; for manageMasterUserPassword, secretsmanager:CreateSecret and secretsmanager:TagResource",
  },
});
