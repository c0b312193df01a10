import type { CreateSnapshotMessage, Snapshot } from "@aws-sdk/client-elasticache";
import { ignoreCase, Terminal, toTagList } from "moorline";
import { readTags, stateOf, uidOf } from "./observed.ts";
import { keyRules, lowerCase, requestOnly } from "./rules.ts";
import { elasticache } from "./service.ts";

interface Spec extends CreateSnapshotMessage {
  /** The snapshot to copy, in place of a cluster or a replication group. */
  SourceSnapshotName?: string;
}

export default elasticache.resource<Spec, Snapshot, "SnapshotName">("Snapshot", {
  description: "A backup of an ElastiCache cluster or replication group, or a copy of one.",
  id: { key: "SnapshotName", parse: ignoreCase },
  arn: "snapshot:{SnapshotName}",
  lasting: true,
  errors: { absent: ["SnapshotNotFoundFault"] },
  fields: {
    CacheClusterId: lowerCase,
    KmsKeyId: keyRules,
    ReplicationGroupId: lowerCase,
    SnapshotName: lowerCase,
    SourceSnapshotName: requestOnly,
  },

  async create({ client }, { SnapshotName, SourceSnapshotName, CacheClusterId, ReplicationGroupId, KmsKeyId }, extras) {
    const common = { KmsKeyId, Tags: toTagList(extras.tags) };
    if (!SourceSnapshotName)
      return client.createSnapshot({ SnapshotName, CacheClusterId, ReplicationGroupId, ...common });
    if (CacheClusterId || ReplicationGroupId)
      throw new Terminal("A copy takes no spec.cacheClusterID or spec.replicationGroupID. Remove them, or the source");
    return client.copySnapshot({ SourceSnapshotName, TargetSnapshotName: SnapshotName, ...common });
  },
  read: {
    op: "describeSnapshots",
    at: "Snapshots",
    with: { ShowNodeGroupConfig: true },
    state: (snapshot) => stateOf(snapshot.SnapshotStatus),
    map: async ({ ARN, SnapshotStatus, NodeSnapshots = [] }, { client }) => ({
      uid: uidOf(earliest(NodeSnapshots.flatMap((node) => node.SnapshotCreateTime ?? [])), SnapshotStatus),
      tags: await readTags(client, ARN, SnapshotStatus),
    }),
  },
  delete: "deleteSnapshot",
  list: {
    op: "describeSnapshots",
    at: "Snapshots",
    managedBy: ({ SnapshotSource }) => (SnapshotSource === "automated" ? "ElastiCache" : undefined),
  },
});

function earliest(times: Date[]): Date | undefined {
  return times.toSorted((one, other) => one.getTime() - other.getTime())[0];
}
