import type { Backup, CreateBackupVaultInput, DescribeBackupVaultOutput } from "@aws-sdk/client-backup";
import { firstWhere, isDenied, paginate } from "moorline";
import { backup, managerOf } from "./service.ts";

export default backup.resource<CreateBackupVaultInput, DescribeBackupVaultOutput, "BackupVaultName">("BackupVault", {
  description: "An AWS Backup vault, which stores recovery points.",
  id: "BackupVaultName",
  arn: "backup-vault:{BackupVaultName}",
  lasting: true,
  fields: { BackupVaultTags: { name: "tags" } },
  tags: { inCreate: (BackupVaultTags) => ({ BackupVaultTags }) },

  create: { op: "createBackupVault", uid: "CreationDate" },
  async read({ client }, { BackupVaultName }) {
    const vault = await describe(client, BackupVaultName);
    if (vault === undefined) return undefined;
    const { BackupVaultArn: arn, CreationDate: uid, VaultState = "AVAILABLE" } = vault;
    const state = VaultState === "AVAILABLE" ? "ready" : VaultState === "FAILED" ? "failed" : "busy";
    const note = state === "ready" ? undefined : `The vault is ${VaultState}`;
    return { arn, uid, spec: vault, status: vault, state, note };
  },
  delete: "deleteBackupVault",
  list: { op: "listBackupVaults", at: "BackupVaultList", managedBy: (vault) => managerOf(vault.BackupVaultName) },
});

/** AWS denies the read of a vault that does not exist. Only the list of vaults tells that from a true denial. */
async function describe(client: Backup, BackupVaultName: string): Promise<DescribeBackupVaultOutput | undefined> {
  try {
    return await client.describeBackupVault({ BackupVaultName });
  } catch (error) {
    if (!isDenied(error)) throw error;
    const vaults = paginate(client, "listBackupVaults", {}, "BackupVaultList");
    if (await firstWhere(vaults, (vault) => vault.BackupVaultName === BackupVaultName)) throw error;
    return undefined;
  }
}
