import type { DBCluster, RDS } from "@aws-sdk/client-rds";
import type { Aws, AwsObservedState, StringMap } from "moorline";
import { assertNoBlockers, fromTagList, quote, Terminal, toTagList, writeResult } from "moorline";
import { assertUnprotected, DELETION_OPTIONS, leftoverOfDatabase, safeguardsOf } from "../final-snapshot.ts";
import { commonSpecOf, noteOfQueue, stateOf, withPending } from "../observed.ts";
import { isUnderWay } from "../progress.ts";
import { commonStatusRules } from "../rules.ts";
import { BAD_PLACEMENT, OTHER_SERVICES, rds } from "../service.ts";
import { createCluster } from "./create.ts";
import { fields, isAurora, type Spec, UPGRADE_OPTIONS } from "./spec.ts";
import { updateGroups } from "./update.ts";

export default rds.resource<Spec, DBCluster, "dbClusterIdentifier">("DBCluster", {
  description: "An Aurora cluster, or a Multi-AZ DB cluster.",
  id: { key: "DBClusterIdentifier", storedAs: "dbClusterIdentifier", parse: parseName },
  arn: "cluster:{DBClusterIdentifier}",
  lasting: true,
  errors: { absent: ["DBClusterNotFoundFault"], terminal: [...BAD_PLACEMENT, "StorageTypeNotAvailableFault"] },
  fields,
  status: commonStatusRules,
  options: { ...DELETION_OPTIONS, ...UPGRADE_OPTIONS },

  async create(aws, spec, { tags }) {
    const id = { dbClusterIdentifier: parseName(spec.DBClusterIdentifier ?? "") };
    const reply = await createCluster(aws, { ...spec, Tags: toTagList(tags) });
    return writeResult({ id, uid: reply.DBCluster?.DbClusterResourceId });
  },
  read: { op: "describeDBClusters", idAs: "DBClusterIdentifier", at: "DBClusters", map: observedStateOf },
  update: updateGroups,
  async isRunning(aws, { update = {} }) {
    const cluster = await describeCluster(aws, parseName(update.name ?? ""));
    return isUnderWay(update, cluster, cluster?.Status);
  },
  async delete(aws, { dbClusterIdentifier: name }, { observed, options, terminating = [] }) {
    assertUnprotected(observed);
    if (isAurora(observed)) await awaitMembers(aws, name, terminating);
    await aws.client.deleteDBCluster({ DBClusterIdentifier: name, ...safeguardsOf(name, options) });
  },
  leftoverOf: (id, last, now) => leftoverOfDatabase(id.dbClusterIdentifier, last, now),
  list: { op: "describeDBClusters", at: "DBClusters", managedBy: ({ Engine = "" }) => OTHER_SERVICES[Engine] },
});

/** RDS would also take an ARN, which may be that of another account's shared cluster. */
function parseName(name: string): string {
  if (/^[a-z][a-z0-9-]*$/i.test(name)) return name.toLowerCase();
  throw new Terminal(
    `dbClusterIdentifier is ${quote(name)}. Write it with letters, digits and hyphens, from a letter on`,
  );
}

async function describeCluster({ client }: Aws<RDS>, name: string): Promise<DBCluster | undefined> {
  const { DBClusters } = await client.describeDBClusters({ DBClusterIdentifier: name });
  return DBClusters?.find(({ DBClusterIdentifier }) => DBClusterIdentifier === name);
}

function observedStateOf(cluster: DBCluster): AwsObservedState<Spec, DBCluster> {
  return {
    uid: cluster.DbClusterResourceId,
    arn: cluster.DBClusterArn,
    spec: withPending(specOf(cluster), cluster.PendingModifiedValues),
    status: cluster,
    tags: fromTagList(cluster.TagList),
    blocksDependents: isReplicaWithMembers(cluster),
    note: noteOfQueue(cluster),
    ...stateOf(cluster.Status),
  };
}

function specOf(cluster: DBCluster): Partial<Spec> {
  return {
    ...cluster,
    ...commonSpecOf(cluster),
    // The field has no default, because 0 would discard the history of a cluster whose manifest drops the field.
    BacktrackWindow: cluster.BacktrackWindow ?? 0,
    DBClusterParameterGroupName: cluster.DBClusterParameterGroup,
    DBSubnetGroupName: cluster.DBSubnetGroup,
    EnableGlobalWriteForwarding:
      cluster.GlobalWriteForwardingStatus?.startsWith("enabl") || cluster.GlobalWriteForwardingRequested,
    EnableHttpEndpoint: cluster.HttpEndpointEnabled,
    OptionGroupName: cluster.DBClusterOptionGroupMemberships?.[0]?.DBClusterOptionGroupName,
    ScalingConfiguration: cluster.ScalingConfigurationInfo,
    // RDS does not show Aurora's standard type.
    StorageType: cluster.StorageType || (isAurora(cluster) ? "aurora" : undefined),
  };
}

/** RDS deletes the last instance of an Aurora replica only after its promotion. A global cluster's members are not such replicas. */
function isReplicaWithMembers(cluster: DBCluster): boolean {
  const { ReplicationSourceIdentifier, GlobalClusterIdentifier, DBClusterMembers = [] } = cluster;
  const isReplica = Boolean(ReplicationSourceIdentifier) && !GlobalClusterIdentifier;
  return isAurora(cluster) && isReplica && DBClusterMembers.length > 0;
}

/**
 * Throws while the cluster has instances. RDS refuses too, but does not say which are in the way. A promotion cannot be
 * undone, so a replica is promoted only if all of its instances are being deleted with it.
 */
async function awaitMembers(aws: Aws<RDS>, name: string, terminating: StringMap[]): Promise<void> {
  const cluster = (await describeCluster(aws, name)) ?? {};
  const members = (cluster.DBClusterMembers ?? []).map(({ DBInstanceIdentifier = "" }) => DBInstanceIdentifier);
  const allGo = members.every((member) => terminating.some((id) => id.DBInstanceIdentifier === member));
  if (isReplicaWithMembers(cluster) && allGo && cluster.Status === "available")
    await aws.client.promoteReadReplicaDBCluster({ DBClusterIdentifier: name });
  assertNoBlockers(
    members.sort(),
    "The cluster still has the instances",
    "Delete them. To keep the cluster, set services.k8s.aws/deletion-policy: retain",
  );
}
