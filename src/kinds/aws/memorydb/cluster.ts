import type { Cluster, MemoryDB, CreateClusterRequest as Spec } from "@aws-sdk/client-memorydb";
import { type AwsDeletion, type AwsObservedState, finalSnapshots, ignoreCase, mayBlameRequest } from "moorline";
import { readEvents, readTags, stateOf, type WithEvents } from "./observed.ts";
import { isResizing, resize, sizeOf } from "./resize.ts";
import { keyRules, lowerCase, requestOnly } from "./rules.ts";
import { memorydb } from "./service.ts";

interface Status extends Cluster, WithEvents {
  /** The smaller node types that the cluster can change to. */
  AllowedScaleDownNodeTypes?: string[];
  /** The larger node types that the cluster can change to. */
  AllowedScaleUpNodeTypes?: string[];
}

const snapshots = finalSnapshots({ noun: "cluster" });

/** A cluster in this state never had data. */
const NEVER_STARTED = "create-failed";

export default memorydb.resource<Spec, Status, "ClusterName">("Cluster", {
  description: "A MemoryDB cluster: a durable database that speaks the protocol of Valkey and Redis OSS.",
  id: { key: "ClusterName", parse: ignoreCase },
  arn: "cluster/{ClusterName}",
  lasting: true,
  options: snapshots.options,
  errors: { absent: ["ClusterNotFoundFault"] },
  fields: {
    ACLName: lowerCase,
    ClusterName: lowerCase,
    Description: { default: "" },
    EngineVersion: {
      matches: (declared, observed) => `${observed}.`.startsWith(`${declared}.`),
      ignoreWhen: ({ EngineVersion: desired = "" }, { EngineVersion: observed = "" }) =>
        observed.localeCompare(desired, "en", { numeric: true }) > 0
          ? `the cluster has version ${observed}, and MemoryDB does not downgrade`
          : undefined,
    },
    KmsKeyId: keyRules,
    MaintenanceWindow: lowerCase,
    ParameterGroupName: {
      ...lowerCase,
      ignoreWhen: (...specs) =>
        specs.every((spec) => spec.ParameterGroupName?.startsWith("default."))
          ? "each version has its own default"
          : undefined,
    },
    Port: { from: "ClusterEndpoint.Port" },
    SecurityGroupIds: {
      unordered: true,
      ignoreWhen: (desired) => (desired.SecurityGroupIds?.length ? undefined : "MemoryDB cannot remove the last group"),
    },
    SnapshotArns: requestOnly,
    SnapshotName: requestOnly,
    SnsTopicArn: { default: "" },
    SubnetGroupName: lowerCase,
  },

  create: { op: "createCluster", omitEmpty: ["SnsTopicArn"] },
  read: {
    op: "describeClusters",
    at: "Clusters",
    with: { ShowShardDetails: true },
    state: stateOf,
    map: (cluster, { client }) => observe(client, cluster),
  },
  update: [
    { op: "updateCluster", fields: ["ACLName"], blocks: true },
    { op: "updateCluster", fields: ["EngineVersion", "ParameterGroupName"], blocks: true },
    {
      op: "updateCluster",
      fields: [
        "Description",
        "MaintenanceWindow",
        "SecurityGroupIds",
        "SnapshotRetentionLimit",
        "SnapshotWindow",
        "SnsTopicArn",
      ],
      omitEmpty: ["SnsTopicArn"],
      input: ({ changed: { SnsTopicArn: topic } }) =>
        topic === undefined ? {} : { SnsTopicStatus: topic ? "ACTIVE" : "INACTIVE" },
      blocks: true,
    },
    { fields: ["NodeType", "NumShards"], write: resize, blocks: true },
    { fields: ["NumReplicasPerShard"], write: resize, blocks: true },
  ],
  isRunning: ({ client }, { update = {} }) => isResizing(client, update),
  delete: ({ client }, id, { options, status }: AwsDeletion<Spec, Status>) =>
    client.deleteCluster({
      ...id,
      FinalSnapshotName: status.Status === NEVER_STARTED ? undefined : snapshots.nameFor(id.ClusterName, options),
    }),
  leftoverOf: ({ ClusterName }, { options, status }) =>
    status.Status === NEVER_STARTED ? undefined : snapshots.leftoverOf(ClusterName, options),
  list: { op: "describeClusters", at: "Clusters", id: "Name" },
});

async function observe(client: MemoryDB, cluster: Cluster): Promise<Partial<AwsObservedState<Spec, Status>>> {
  const [tags, events, nodeTypes] = await Promise.all([
    readTags(client, cluster),
    readEvents(client, "cluster", cluster.Name),
    readNodeTypes(client, cluster),
  ]);
  const spec = {
    ...sizeOf(cluster),
    SecurityGroupIds: cluster.SecurityGroups?.flatMap((group) => group.SecurityGroupId ?? []),
    SnsTopicArn: cluster.SnsTopicStatus?.toLowerCase() === "inactive" ? undefined : cluster.SnsTopicArn,
  };
  return { spec, status: { ...events, ...nodeTypes }, tags };
}

/** The lists only inform, so a refusal to give them does not fail the read. */
async function readNodeTypes(client: MemoryDB, { Name, Status }: Cluster): Promise<Status> {
  if (Status !== "available") return {};
  const allowed = await client.listAllowedNodeTypeUpdates({ ClusterName: Name }).catch((error: unknown) => {
    if (!mayBlameRequest(error)) throw error;
  });
  return { AllowedScaleDownNodeTypes: allowed?.ScaleDownNodeTypes, AllowedScaleUpNodeTypes: allowed?.ScaleUpNodeTypes };
}
