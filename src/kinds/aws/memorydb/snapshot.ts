import type { CreateSnapshotRequest, Snapshot } from "@aws-sdk/client-memorydb";
import { ignoreCase, Terminal, toTagList } from "moorline";
import { readTags, stateOf } from "./observed.ts";
import { keyRules, lowerCase, requestOnly } from "./rules.ts";
import { memorydb } from "./service.ts";

interface Spec extends CreateSnapshotRequest {
  /** The snapshot to copy, in place of a cluster. */
  SourceSnapshotName?: string;
}

export default memorydb.resource<Spec, Snapshot, "SnapshotName">("Snapshot", {
  description: "A backup of a MemoryDB cluster, or a copy of one.",
  id: { key: "SnapshotName", parse: ignoreCase },
  arn: "snapshot/{SnapshotName}",
  lasting: true,
  errors: { absent: ["SnapshotNotFoundFault"] },
  fields: {
    ClusterName: { ...lowerCase, from: "ClusterConfiguration.Name" },
    KmsKeyId: keyRules,
    SnapshotName: lowerCase,
    SourceSnapshotName: requestOnly,
  },

  async create({ client }, { SnapshotName, SourceSnapshotName, ClusterName, KmsKeyId }, { tags }) {
    if (!ClusterName === !SourceSnapshotName)
      throw new Terminal("Set one of spec.clusterName and spec.sourceSnapshotName");
    const common = { KmsKeyId, Tags: toTagList(tags) };
    return ClusterName
      ? client.createSnapshot({ SnapshotName, ClusterName, ...common })
      : client.copySnapshot({ SourceSnapshotName, TargetSnapshotName: SnapshotName, ...common });
  },
  read: {
    op: "describeSnapshots",
    at: "Snapshots",
    with: { ShowDetail: true },
    state: stateOf,
    map: async (snapshot, { client }) => ({ tags: await readTags(client, snapshot) }),
  },
  delete: "deleteSnapshot",
  list: {
    op: "describeSnapshots",
    at: "Snapshots",
    id: "Name",
    managedBy: ({ Source }) => (Source === "automated" ? "MemoryDB" : undefined),
  },
});
