import { type Permissions, passRoleTo } from "../../permissions.ts";

export const permissions: Permissions = {
  reads: [
    "DescribeDBClusterParameterGroups",
    "DescribeDBClusterParameters",
    "DescribeDBParameterGroups",
    "DescribeDBParameters",
    "DescribeDBSubnetGroups",
    "ListTagsForResource",
  ],
  writes: [
    "AddTagsToResource",
    "CreateDBClusterParameterGroup",
    "CreateDBParameterGroup",
    "CreateDBSubnetGroup",
    "DeleteDBClusterParameterGroup",
    "DeleteDBParameterGroup",
    "DeleteDBSubnetGroup",
    "ModifyDBClusterParameterGroup",
    "ModifyDBParameterGroup",
    "ModifyDBSubnetGroup",
    "RemoveTagsFromResource",
    "ResetDBClusterParameterGroup",
    "ResetDBParameterGroup",
  ],
  implied: [
    passRoleTo("rds", "monitoring.rds"),
    {
      name: "LinkedRole",
      actions: ["iam:CreateServiceLinkedRole"],
      reason: "RDS makes its linked role with an account's first database",
      onlyWhere: { "iam:AWSServiceName": ["rds.amazonaws.com"] },
    },
    {
      name: "FinalSnapshot",
      actions: ["rds:CreateDBClusterSnapshot", "rds:CreateDBSnapshot"],
      reason: "A database is deleted with a final snapshot",
    },
  ],
  leftOut:
    "kms:DescribeKey and kms:CreateGrant on a database's keys; for manageMasterUserPassword, secretsmanager:CreateSecret and secretsmanager:TagResource",
};
