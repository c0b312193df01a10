import { awsService, linkRoleOf, MINUTE, passRoleTo } from "moorline";

/** The error codes which say that the network or the storage does not suit the database. */
export const BAD_PLACEMENT: string[] = [
  "DBSubnetGroupDoesNotCoverEnoughAZs",
  "InvalidSubnet",
  "NetworkTypeNotSupported",
  "StorageTypeNotSupportedFault",
];

export const UPGRADE_FAILED = "UpgradeFailed";

/** By engine, the services that keep their clusters and instances in RDS's API. Import leaves those out. */
export const OTHER_SERVICES: Record<string, string> = { docdb: "DocumentDB", neptune: "Neptune" };

export const rds = awsService({
  name: "rds",
  sdk: () => import("@aws-sdk/client-rds"),
  lag: MINUTE,
  errors: {
    transient: [
      // After a storage change, RDS refuses another for some hours.
      /can't currently modify/i,
      // The read that showed the protection lifted was ahead of the delete.
      /disable deletion protection/,
    ],
    // RDS cannot see a new role or instance profile yet.
    ambiguous: [/IAM role ARN value is invalid|ENHANCED_MONITORING|couldn't fetch the role from instance profile/],
    final: [UPGRADE_FAILED],
    // The faults named Invalid…State are not terminal, because they end when the state changes.
    terminal: ["InvalidParameter", "InvalidParameterValue", "InvalidParameterCombination"],
  },
  tags: { add: "addTagsToResource", remove: "removeTagsFromResource" },
  permissions: {
    implied: [
      passRoleTo("rds", "monitoring.rds"),
      linkRoleOf(["rds"], "RDS makes its linked role with an account's first database"),
      {
        name: "FinalSnapshot",
        actions: ["rds:CreateDBClusterSnapshot", "rds:CreateDBSnapshot"],
        reason: "A database is deleted with a final snapshot",
      },
    ],
    leftOut:
      "kms:DescribeKey and kms:CreateGrant on a database's keys; for manageMasterUserPassword, secretsmanager:CreateSecret and secretsmanager:TagResource",
  },
});
