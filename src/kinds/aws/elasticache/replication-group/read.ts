import type {
  CacheCluster,
  CreateReplicationGroupMessage,
  ElastiCache,
  NodeGroup,
  NodeGroupConfiguration,
  ReplicationGroup,
} from "@aws-sdk/client-elasticache";
import { type AwsObservedState, mayBlameRequest, Unavailable, unless } from "moorline";
import { logsOf } from "../logs.ts";
import { specOfNodes } from "../nodes.ts";
import { readEvents, readTags, uidOf, type WithEvents } from "../observed.ts";

export type Spec = CreateReplicationGroupMessage;
export type Id = { ReplicationGroupId: string };

export interface Status extends ReplicationGroup, WithEvents {
  /** The smaller node types that the group can change to. */
  AllowedScaleDownModifications?: string[];
  /** The larger node types that the group can change to. */
  AllowedScaleUpModifications?: string[];
}

const PLAINTEXT_ACCEPTED =
  "The group still accepts unencrypted connections. Once every client uses TLS, set its transit encryption mode to required in ElastiCache";

export async function observe(
  client: ElastiCache,
  group: ReplicationGroup,
): Promise<Partial<AwsObservedState<Spec, Status>>> {
  const [member, tags, events, nodeTypes] = await Promise.all([
    readMember(client, group),
    readTags(client, group.ARN, group.Status),
    readEvents(client, "replication-group", group.ReplicationGroupId),
    readNodeTypes(client, group),
  ]);
  const isMigrating = group.Status === "available" && group.TransitEncryptionMode === "preferred";
  return {
    uid: uidOf(group.ReplicationGroupCreateTime, group.Status),
    spec: { ...(member && specOfNodes(member)), ...specOfGroup(group) },
    status: { ...events, ...nodeTypes },
    tags,
    ...(isMigrating && { note: PLAINTEXT_ACCEPTED }),
  };
}

function specOfGroup(group: ReplicationGroup): Partial<Spec> {
  const shards = (group.NodeGroups ?? []).map(configurationOf);
  const counts = [...new Set(shards.map((shard) => shard.ReplicaCount))];
  const members = group.NodeGroups?.[0]?.NodeGroupMembers;
  return {
    AutomaticFailoverEnabled: group.AutomaticFailover === "enabled" || group.AutomaticFailover === "enabling",
    DataTieringEnabled: group.DataTiering === "enabled",
    LogDeliveryConfigurations: logsOf(group.LogDeliveryConfigurations),
    MultiAZEnabled: group.MultiAZ === "enabled",
    NodeGroupConfiguration: shards,
    NumNodeGroups: shards.length || undefined,
    PrimaryClusterId: members?.find((member) => member.CurrentRole === "primary")?.CacheClusterId,
    ReplicasPerNodeGroup: counts.length === 1 ? counts[0] : undefined,
  };
}

/** In cluster mode no read shows the members' roles. The first member began as the primary. */
function configurationOf({ NodeGroupId, Slots, NodeGroupMembers: members = [] }: NodeGroup): NodeGroupConfiguration {
  const primary = members.find((member) => member.CurrentRole === "primary") ?? members[0];
  const replicas = members.filter((member) => member !== primary);
  return {
    NodeGroupId,
    Slots,
    PrimaryAvailabilityZone: primary?.PreferredAvailabilityZone,
    PrimaryOutpostArn: primary?.PreferredOutpostArn,
    ReplicaAvailabilityZones: replicas.flatMap((member) => member.PreferredAvailabilityZone ?? []),
    ReplicaCount: replicas.length,
  };
}

/** Members come and go while the group is busy. */
async function readMember(client: ElastiCache, group: ReplicationGroup): Promise<CacheCluster | undefined> {
  const CacheClusterId = group.NodeGroups?.[0]?.NodeGroupMembers?.[0]?.CacheClusterId ?? group.MemberClusters?.[0];
  const request = { CacheClusterId, ShowCacheNodeInfo: true };
  const reply = CacheClusterId
    ? await unless(["CacheClusterNotFoundFault"], client.describeCacheClusters(request))
    : undefined;
  const member = reply?.CacheClusters?.[0];
  if (member === undefined && group.Status === "available")
    throw new Unavailable("ElastiCache shows the replication group, but not yet its members", "CloudError");
  return member;
}

/** The lists only inform, so a refusal to give them does not fail the read. */
async function readNodeTypes(client: ElastiCache, { ReplicationGroupId, Status }: ReplicationGroup): Promise<Status> {
  if (Status !== "available") return {};
  const allowed = await client.listAllowedNodeTypeModifications({ ReplicationGroupId }).catch((error: unknown) => {
    if (!mayBlameRequest(error)) throw error;
  });
  return {
    AllowedScaleDownModifications: allowed?.ScaleDownModifications,
    AllowedScaleUpModifications: allowed?.ScaleUpModifications,
  };
}
