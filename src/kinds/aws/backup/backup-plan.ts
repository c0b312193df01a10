import type { BackupPlanInput, GetBackupPlanOutput } from "@aws-sdk/client-backup";
import { nameMatching, type Tags, unlessEmpty, uses } from "moorline";
import { backup, managerOf } from "./service.ts";

interface Spec extends BackupPlanInput {
  /** The plan's tags. */
  Tags?: Tags;
}

const VAULT = { dependsOn: uses("backup", "BackupVault", nameMatching(/^backup-vault:(.+)$/)) };

export default backup.resource<Spec, GetBackupPlanOutput, "BackupPlanId">("BackupPlan", {
  description: "An AWS Backup plan, which says when backups are made and how long they are kept.",
  id: { assigned: "BackupPlanId", scan: { isCandidate: ({ DeletionDate }) => DeletionDate === undefined } },
  arn: "backup-plan:{BackupPlanId}",
  fields: {
    BackupPlanName: { name: "name" },
    Rules: { protects: true, itemKey: "ruleName" },
    "Rules.CopyActions": { protects: true },
    "Rules.EnableContinuousBackup": { default: false, protects: true },
    "Rules.ScanActions": { protects: true },
    "Rules.TargetBackupVaultName": VAULT,
    "Rules.TargetLogicallyAirGappedBackupVaultArn": VAULT,
    "Rules.CopyActions.DestinationBackupVaultArn": VAULT,
    ScanSettings: { protects: true },
    "ScanSettings.ScannerRoleArn": { namesPrincipal: true },
  },
  tags: { inCreate: (BackupPlanTags) => ({ BackupPlanTags }) },

  create: { op: "createBackupPlan", token: "CreatorRequestId", input: (spec) => ({ BackupPlan: planOf(spec) }) },
  read: {
    op: "getBackupPlan",
    // The earlier versions of a plan outlast its deletion.
    state: ({ DeletionDate }) => (DeletionDate ? { state: "scheduled", note: "The plan has been deleted" } : {}),
    map: ({ BackupPlan }) => ({ spec: BackupPlan }),
  },
  update: [
    {
      op: "updateBackupPlan",
      fields: ["BackupPlanName", "Rules", "AdvancedBackupSettings", "ScanSettings"],
      input: ({ whole }) => ({ BackupPlan: planOf(whole) }),
    },
  ],
  delete: "deleteBackupPlan",
  list: { op: "listBackupPlans", at: "BackupPlansList", managedBy: (plan) => managerOf(plan.BackupPlanId) },
});

function planOf({ BackupPlanName, Rules = [], AdvancedBackupSettings, ScanSettings }: Spec): BackupPlanInput {
  return { BackupPlanName, Rules, AdvancedBackupSettings, ScanSettings: unlessEmpty(ScanSettings) };
}
