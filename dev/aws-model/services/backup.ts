import type { CreateBackupSelectionInput, GetBackupPlanOutput, GetBackupSelectionOutput } from "@aws-sdk/client-backup";
import type { ServiceDescription } from "../description.ts";
import { DECOY } from "../resources.ts";

const RULE_DEFAULTS = {
  ScheduleExpression: "cron(0 5 ? * * *)",
  ScheduleExpressionTimezone: "Etc/UTC",
  StartWindowMinutes: 480,
  CompletionWindowMinutes: 10080,
};

export default {
  errors: { exists: "AlreadyExistsException", busy: "InvalidRequestException" },
  resources: {
    BackupVault: {
      key: ["BackupVaultName"],
      aliases: { BackupVaultTags: "Tags" },
      generated: { BackupVaultArn: "arn:backup-vault:{BackupVaultName}", CreationDate: "{now}" },
      defaults: { VaultType: "BACKUP_VAULT", NumberOfRecoveryPoints: 0, Locked: false },
    },
    BackupPlan: {
      key: ["BackupPlanId"],
      aliases: { BackupPlanTags: "Tags" },
      generated: { BackupPlanId: "{id}", BackupPlanArn: "arn:backup-plan:{BackupPlanId}", CreationDate: "{now}" },
      token: "CreatorRequestId",
      revision: { shown: "VersionId", sent: "VersionId" },
      show: ({ BackupPlan: plan }: GetBackupPlanOutput) => ({
        BackupPlanName: plan?.BackupPlanName,
        BackupPlan: { ...plan, Rules: plan?.Rules?.map((rule) => ({ ...RULE_DEFAULTS, ...rule })) },
      }),
    },
    BackupSelection: {
      key: ["BackupPlanId", "SelectionId"],
      generated: { SelectionId: "{id}", CreationDate: "{now}" },
      token: "CreatorRequestId",
      store: ({ SelectionId = "" }: GetBackupSelectionOutput, { CreatorRequestId }: CreateBackupSelectionInput) =>
        SelectionId.endsWith(DECOY) ? {} : { CreatorRequestId },
      show: ({ BackupSelection }: CreateBackupSelectionInput) => ({ SelectionName: BackupSelection?.SelectionName }),
    },
  },
} satisfies ServiceDescription;
