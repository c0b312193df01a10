/* A group's shards, replicas and failover. ElastiCache takes one such change at a time, and only in some orders. */
import type {
  ConfigureShard,
  ElastiCache,
  ModifyReplicationGroupMessage,
  ModifyReplicationGroupShardConfigurationMessage,
  NodeGroupConfiguration as Shard,
} from "@aws-sdk/client-elasticache";
import { type Aws, type AwsChange, filterEntries, type MemberRules, Terminal, unlessEmpty } from "moorline";
import type { Id, Spec } from "./read.ts";

type Topology = Partial<Spec>;

export const TOPOLOGY = [
  "AutomaticFailoverEnabled",
  "CacheNodeType",
  "MultiAZEnabled",
  "NodeGroupConfiguration",
  "NumNodeGroups",
  "PrimaryClusterId",
  "ReplicasPerNodeGroup",
] as const;

export const shardRules: MemberRules<Shard[], Spec> = {
  description: "The shards, whose zones and Outposts count only when a node is made, and slots only at the create.",
  matches: describes,
  ignoreWhen: (desired) => (desired.NodeGroupConfiguration?.length ? undefined : "a group needs its shards"),
};

/**
 * Takes the next step. Failover needs a replica and forbids choosing the primary, so it goes off before those change
 * and on after them. Shards are added before nodes change size and removed afterwards, so that the data always fits.
 */
export async function writeTopology(
  { client }: Aws<ElastiCache>,
  id: Id,
  { changed, declared, observed }: AwsChange<Spec>,
): Promise<unknown> {
  const now = { ...id, ApplyImmediately: true };
  const modify = (input: Partial<ModifyReplicationGroupMessage>): Promise<unknown> =>
    client.modifyReplicationGroup({ ...input, ...now });
  const live = observed.NodeGroupConfiguration ?? [];
  const [more, fewer] = [replicaChanges(declared, live, 1), replicaChanges(declared, live, -1)];
  const [off, on] = [switchedTo(false, changed), switchedTo(true, changed)];
  const count = shardCountOf(declared, live);

  if (off) return modify(off);
  if (more.length > 0) return client.increaseReplicaCount({ ...now, ...replicaInput(more, live) });
  if (changed.PrimaryClusterId) return modify({ PrimaryClusterId: changed.PrimaryClusterId });
  if (fewer.length > 0) return client.decreaseReplicaCount({ ...now, ...replicaInput(fewer, live) });
  if (on) return modify(on);
  if (changed.CacheNodeType && count <= live.length) return modify({ CacheNodeType: changed.CacheNodeType });
  if (count !== live.length)
    return client.modifyReplicationGroupShardConfiguration({
      ...now,
      NodeGroupCount: count,
      ...resharding(declared, live),
    });
  if (!changed.NodeGroupConfiguration || describes(changed.NodeGroupConfiguration, live)) return undefined;
  throw new Terminal(
    "spec.nodeGroupConfiguration must agree with numNodeGroups and replicasPerNodeGroup, and have the ids in status.nodeGroups",
  );
}

function describes(declared: Shard[], live: Shard[]): boolean {
  const isDeclared = (shard: Shard): boolean => {
    const own = declarationOf(shard, declared, live);
    return own !== undefined && (own.ReplicaCount ?? shard.ReplicaCount) === shard.ReplicaCount;
  };
  return declared.length === live.length && live.every(isDeclared);
}

function switchedTo(value: boolean, { AutomaticFailoverEnabled, MultiAZEnabled }: Topology): Topology | undefined {
  const switches = filterEntries({ AutomaticFailoverEnabled, MultiAZEnabled }, (_name, each) => each === value);
  return Object.keys(switches).length > 0 ? switches : undefined;
}

function shardsOf({ NodeGroupConfiguration = [] }: Topology): Shard[] {
  return NodeGroupConfiguration;
}

function shardCountOf(declared: Topology, live: Shard[]): number {
  return declared.NumNodeGroups ?? (shardsOf(declared).length || live.length);
}

/** An item names its shard by its id, or else by its position. */
function declarationOf(shard: Shard, declared: Shard[], live: Shard[]): Shard | undefined {
  const named = declared.find(({ NodeGroupId }) => Number(NodeGroupId) === Number(shard.NodeGroupId));
  const placed = declared[live.indexOf(shard)];
  return named ?? (placed?.NodeGroupId === undefined || live.length === 1 ? placed : undefined);
}

function zonesOf({ PrimaryAvailabilityZone, ReplicaAvailabilityZones = [] }: Shard = {}): string[] {
  return PrimaryAvailabilityZone ? [PrimaryAvailabilityZone, ...ReplicaAvailabilityZones] : [];
}

/** The shards that need more replicas, for the `direction` 1, or fewer, for -1. */
function replicaChanges(declared: Topology, live: Shard[], direction: 1 | -1): ConfigureShard[] {
  return live.flatMap((shard) => {
    const { NodeGroupId, ReplicaCount: present = 0 } = shard;
    const own = declarationOf(shard, shardsOf(declared), live);
    const NewReplicaCount = declared.ReplicasPerNodeGroup ?? own?.ReplicaCount ?? present;
    if (Math.sign(NewReplicaCount - present) !== direction) return [];
    const zones = zonesOf(own);
    const PreferredAvailabilityZones = zones.length === NewReplicaCount + 1 ? zones : undefined;
    return [{ NodeGroupId, NewReplicaCount, PreferredAvailabilityZones }];
  });
}

/** One count for all shards also suits a group without cluster mode. */
function replicaInput(changes: ConfigureShard[], live: Shard[]): object {
  const NewReplicaCount = changes[0]?.NewReplicaCount;
  const alike = changes.filter((each) => each.NewReplicaCount === NewReplicaCount && !each.PreferredAvailabilityZones);
  return alike.length === live.length ? { NewReplicaCount } : { ReplicaConfiguration: changes };
}

/** The declared shards stay, and then the first. ElastiCache moves the keys of the others to them. */
function resharding(declared: Topology, live: Shard[]): Partial<ModifyReplicationGroupShardConfigurationMessage> {
  const [count, shards] = [shardCountOf(declared, live), shardsOf(declared)];
  if (count > live.length) {
    const placements = shards.map((shard) => ({
      NodeGroupId: shard.NodeGroupId,
      PreferredAvailabilityZones: unlessEmpty(zonesOf(shard)),
    }));
    return shards.length === count && !placements.some(isEmptyPlacement) ? { ReshardingConfiguration: placements } : {};
  }
  const kept = new Set([...live.filter((shard) => declarationOf(shard, shards, live)), ...live]);
  return { NodeGroupsToRetain: [...kept].slice(0, count).flatMap((shard) => shard.NodeGroupId ?? []) };
}

function isEmptyPlacement(placement: object): boolean {
  return Object.values(placement).every((value) => value === undefined);
}
