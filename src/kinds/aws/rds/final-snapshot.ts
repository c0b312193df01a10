import type { DBCluster } from "@aws-sdk/client-rds";
import type { AwsDeletion, AwsLeftover, KindOption, StringMap } from "moorline";
import { DAY, deleteConflict, finalSnapshots, flagOption, isSet } from "moorline";

const DELETE_BACKUPS = "delete-automated-backups";

/** The longest name is that of a cluster's snapshot. */
const snapshots = finalSnapshots({ noun: "database", nameOption: "final-db-snapshot-identifier", maxName: 63 });

export const DELETION_OPTIONS: Record<string, KindOption> = {
  ...snapshots.options,
  [DELETE_BACKUPS]: flagOption("Whether to delete the automated backups with the database. The default is false."),
};

interface Safeguards {
  SkipFinalSnapshot: boolean;
  FinalDBSnapshotIdentifier?: string;
  DeleteAutomatedBackups: boolean;
}

/** The members of a delete call that say what outlives the database. By default RDS would delete the backups. */
export function safeguardsOf(database: string, options: StringMap, allowsSnapshot = true): Safeguards {
  const name = allowsSnapshot ? snapshots.nameFor(database, options) : undefined;
  return {
    SkipFinalSnapshot: name === undefined,
    FinalDBSnapshotIdentifier: name,
    DeleteAutomatedBackups: isSet(options[DELETE_BACKUPS]),
  };
}

/** RDS would refuse the delete as bad input, without saying how to go on. */
export function assertUnprotected({ DeletionProtection }: { DeletionProtection?: boolean }): void {
  if (!DeletionProtection) return;
  throw deleteConflict(
    "The database has deletion protection",
    "Set spec.deletionProtection to false. To keep the database, set services.k8s.aws/deletion-policy: retain",
  );
}

type Retained = Partial<Pick<DBCluster, "BackupRetentionPeriod" | "DeletionProtection" | "KmsKeyId">>;

/** The final snapshot stays until somebody deletes it, and automated backups for their retention period. */
export function leftoverOfDatabase(
  database: string,
  { observed, options }: AwsDeletion<Retained>,
  now: number,
  allowsSnapshot = true,
): AwsLeftover<Pick<Retained, "KmsKeyId">> | undefined {
  const { BackupRetentionPeriod: days = 0, DeletionProtection } = observed;
  if (DeletionProtection) return undefined;
  const snapshot = allowsSnapshot && snapshots.leftoverOf(database, options);
  if (snapshot) return snapshot;
  if (days === 0 || isSet(options[DELETE_BACKUPS])) return undefined;
  return { data: `the automated backups of ${database}`, until: now + days * DAY, needs: "KmsKeyId" };
}
