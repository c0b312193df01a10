import type { Cluster, MemoryDB, CreateClusterRequest as Spec } from "@aws-sdk/client-memorydb";
import type { Aws, AwsChange, StringMap } from "moorline";
import { MINUTE, OperationFailed, systemClock, unless, writeResult } from "moorline";
import { stateOf } from "./observed.ts";

type Size = Partial<Pick<Spec, "NodeType" | "NumShards" | "NumReplicasPerShard">>;

/** How long a cluster may stay available, with its old size, before a resize begins. */
const MAX_START = 5 * MINUTE;

export function sizeOf({ NodeType, NumberOfShards, Shards }: Cluster): Size {
  const nodes = Shards?.[0]?.NumberOfNodes;
  return { NodeType, NumShards: NumberOfShards, NumReplicasPerShard: nodes ? nodes - 1 : undefined };
}

/** Changes one member of the size. */
export async function resize(
  { client }: Aws<MemoryDB>,
  id: { ClusterName: string },
  { changed, observed }: AwsChange<Spec>,
): Promise<unknown> {
  const member = nextOf(changed, observed);
  const requests = {
    NodeType: { NodeType: changed.NodeType },
    NumShards: { ShardConfiguration: { ShardCount: changed.NumShards } },
    NumReplicasPerShard: { ReplicaConfiguration: { ReplicaCount: changed.NumReplicasPerShard } },
  };
  await client.updateCluster({ ...id, ...requests[member] });
  const until = new Date(systemClock.now() + MAX_START).toISOString();
  return writeResult({ operation: { update: { name: id.ClusterName, member, to: String(changed[member]), until } } });
}

/** Shards are added before nodes change size and removed afterwards, so that the data always fits. */
function nextOf({ NodeType, NumShards }: Size, observed: Size): keyof Size {
  if (NodeType && (NumShards ?? 0) <= (observed.NumShards ?? 0)) return "NodeType";
  return NumShards === undefined ? "NumReplicasPerShard" : "NumShards";
}

/** MemoryDB rolls back a resize for which it lacks capacity or memory, and shows that only by the old size. */
export async function isResizing(client: MemoryDB, { name, member, to, until = "" }: StringMap): Promise<boolean> {
  const request = { ClusterName: name, ShowShardDetails: true };
  const cluster = (await unless(["ClusterNotFoundFault"], client.describeClusters(request)))?.Clusters?.[0];
  if (cluster === undefined) return false;
  const { state } = stateOf(cluster);
  if (state !== "ready") return state === "busy";
  const shown = String(sizeOf(cluster)[member as keyof Size]);
  if (shown === to) return false;
  if (systemClock.now() < Date.parse(until)) return true;
  throw new OperationFailed({
    code: "ResizeFailed",
    message: `MemoryDB accepted ${to} as the cluster's ${member}, but it still has ${shown}. status.events says why`,
    refused: true,
  });
}
