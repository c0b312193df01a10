import { awsService, passRoleTo, SECOND, useKeyVia } from "moorline";

export const backup = awsService({
  name: "backup",
  sdk: () => import("@aws-sdk/client-backup"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: {
    absent: ["ResourceNotFoundException"],
    // AWS Backup cannot assume a new role at once.
    ambiguous: [/^InvalidParameterValueException: .*(cannot be assumed|is not authorized to call)/],
    terminal: ["InvalidParameterValueException", "MissingParameterValueException"],
  },
  tags: { list: { op: "listTags", at: "Tags" }, add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      passRoleTo("backup"),
      { name: "Storage", actions: ["backup-storage:MountCapsule"], reason: "Creating a vault mounts its storage" },
      useKeyVia("backup", "A vault gets a grant of its key", [
        "kms:CreateGrant",
        "kms:Decrypt",
        "kms:DescribeKey",
        "kms:GenerateDataKey",
        "kms:RetireGrant",
      ]),
    ],
  },
});

/** Other services make vaults and plans whose names and ids start so, as EFS does for its automatic backups. */
export function managerOf(name = ""): string | undefined {
  return /^aws\/(\w+)\//.exec(name)?.[1]?.toUpperCase();
}
