import type { DBCluster, DocDB } from "@aws-sdk/client-docdb";
import type { Aws, AwsDeletion } from "moorline";
import {
  assertNoBlockers,
  assertReachable,
  deleteConflict,
  filterEntries,
  finalSnapshots,
  ignoreCase,
  Terminal,
  toTagList,
  USES_KEY,
  writeResult,
} from "moorline";
import { fields, type Spec, specOf } from "./cluster-spec.ts";
import { isUpgrading, updateGroups } from "./cluster-update.ts";
import { assertOwnEngine, otherServiceOf, stateOf } from "./engine.ts";
import { docdb } from "./service.ts";

const snapshots = finalSnapshots({ noun: "cluster", nameOption: "final-db-snapshot-identifier", maxName: 63 });

const NOT_IN_A_RESTORE = [
  "BackupRetentionPeriod",
  "ManageMasterUserPassword",
  "MasterUsername",
  "MasterUserPassword",
  "MasterUserSecretKmsKeyId",
  "PreferredBackupWindow",
  "PreferredMaintenanceWindow",
  "PreSignedUrl",
  "StorageEncrypted",
];

const HOW_TO_KEEP = "To keep the cluster, set services.k8s.aws/deletion-policy: retain";

export default docdb.resource<Spec, DBCluster, "DBClusterIdentifier">("DBCluster", {
  description: "An Amazon DocumentDB cluster, which holds the data that its instances serve.",
  id: { key: "DBClusterIdentifier", parse: ignoreCase },
  arn: "cluster:{DBClusterIdentifier}",
  lasting: true,
  errors: { absent: ["DBClusterNotFoundFault"] },
  fields,
  status: { "MasterUserSecret.KmsKeyId": { dependsOn: USES_KEY } },
  options: snapshots.options,

  async create(aws, spec, { tags }) {
    const reply = await createCluster(aws, { ...spec, Tags: toTagList(tags) });
    return writeResult({ uid: reply.DBCluster?.DbClusterResourceId });
  },
  read: {
    op: "describeDBClusters",
    idAs: "DBClusterIdentifier",
    at: "DBClusters",
    uid: "DbClusterResourceId",
    map(cluster) {
      assertOwnEngine(cluster);
      return { spec: specOf(cluster), ...stateOf(cluster.Status) };
    },
  },
  update: updateGroups,
  isRunning: ({ client }, { update = {} }) => isUpgrading(client, update),
  delete({ client }, id, { observed, status, options }: AwsDeletion<Spec, DBCluster>) {
    if (observed.DeletionProtection)
      throw deleteConflict(
        "The cluster has deletion protection",
        `Set spec.deletionProtection to false. ${HOW_TO_KEEP}`,
      );
    const members = (status.DBClusterMembers ?? []).flatMap((member) => member.DBInstanceIdentifier ?? []);
    assertNoBlockers(members.sort(), "The cluster still has the instances", `Delete them. ${HOW_TO_KEEP}`);
    const name = snapshots.nameFor(id.DBClusterIdentifier, options);
    return client.deleteDBCluster({ ...id, SkipFinalSnapshot: name === undefined, FinalDBSnapshotIdentifier: name });
  },
  leftoverOf: (id, { observed, options }) =>
    observed.DeletionProtection ? undefined : snapshots.leftoverOf(id.DBClusterIdentifier, options),
  list: { op: "describeDBClusters", at: "DBClusters", managedBy: otherServiceOf },
});

/** A restore starts with its snapshot's user and encryption. The other fields that it cannot carry are updated afterwards. */
function createCluster(aws: Aws<DocDB>, spec: Spec): Promise<{ DBCluster?: DBCluster }> {
  const { SnapshotIdentifier, DestinationRegion, SourceRegion: _source, ...request } = spec;
  assertReachable(aws, `${DestinationRegion}`, { region: DestinationRegion });
  if (!SnapshotIdentifier) return aws.client.createDBCluster(request);
  if (spec.GlobalClusterIdentifier)
    throw new Terminal(
      "A restored cluster cannot join a global cluster. Keep one of spec.snapshotIdentifier and spec.globalClusterIdentifier",
    );
  const carried = filterEntries(request, (name) => !NOT_IN_A_RESTORE.includes(name));
  return aws.client.restoreDBClusterFromSnapshot({
    ...carried,
    DBClusterIdentifier: spec.DBClusterIdentifier,
    Engine: spec.Engine,
    SnapshotIdentifier,
  });
}
