import type { CacheCluster, ElastiCache, CreateCacheClusterMessage as Spec } from "@aws-sdk/client-elasticache";
import { type Aws, type AwsChange, type AwsDeletion, goesWith, ignoreCase, withRemedies } from "moorline";
import { DELETION_OPTIONS, finalSnapshotOf, SNAPSHOT_REMEDIES } from "./final-snapshot.ts";
import { logsOf } from "./logs.ts";
import { createInput, engineInput, nodeRules, replaceToken, SETTINGS, settingsInput, specOfNodes } from "./nodes.ts";
import { readTags, stateOf, uidOf } from "./observed.ts";
import { inLowerCase, lowerCase, requestOnly } from "./rules.ts";
import { elasticache } from "./service.ts";

type Id = { CacheClusterId: string };

/** The zone of a cluster whose nodes are in several. ACK writes it to the spec. */
const MANY_ZONES = "Multiple";

export default elasticache.resource<Spec, CacheCluster, "CacheClusterId">("CacheCluster", {
  description: "An ElastiCache cluster: Memcached nodes, one Redis OSS node, or a replica in a replication group.",
  id: { key: "CacheClusterId", parse: ignoreCase },
  arn: "cluster:{CacheClusterId}",
  lasting: true,
  options: DELETION_OPTIONS,
  errors: { absent: ["CacheClusterNotFoundFault"] },
  fields: {
    ...nodeRules,
    AZMode: requestOnly,
    CacheClusterId: lowerCase,
    OutpostMode: requestOnly,
    PreferredAvailabilityZone: {
      ignoreWhen: (...specs) =>
        specs.some((spec) => spec.PreferredAvailabilityZone === MANY_ZONES) ? "each node has its own zone" : undefined,
    },
    PreferredAvailabilityZones: requestOnly,
    PreferredOutpostArns: requestOnly,
    ReplicationGroupId: { ...lowerCase, dependsOn: goesWith("elasticache", "ReplicationGroup", inLowerCase) },
    TransitEncryptionEnabled: { default: false },
  },

  create: {
    op: "createCacheCluster",
    input: (spec) => ({
      ...createInput(spec),
      ...(spec.PreferredAvailabilityZone === MANY_ZONES && { PreferredAvailabilityZone: undefined }),
    }),
  },
  read: {
    op: "describeCacheClusters",
    at: "CacheClusters",
    with: { ShowCacheNodeInfo: true },
    state: (cluster) => stateOf(cluster.CacheClusterStatus),
    map: async (cluster, { client }) => ({
      uid: uidOf(cluster.CacheClusterCreateTime, cluster.CacheClusterStatus),
      spec: { ...specOfNodes(cluster), LogDeliveryConfigurations: logsOf(cluster.LogDeliveryConfigurations) },
      tags: await readTags(client, cluster.ARN, cluster.CacheClusterStatus),
    }),
  },
  update: [
    { op: "modifyCacheCluster", fields: ["Engine", "EngineVersion"], input: engineInput, blocks: true },
    { op: "modifyCacheCluster", fields: [...SETTINGS, "AutoMinorVersionUpgrade"], input: settingsInput, blocks: true },
    { op: "modifyCacheCluster", fields: ["CacheNodeType"], with: { ApplyImmediately: true }, blocks: true },
    { fields: ["NumCacheNodes"], write: resize, blocks: true },
    {
      fields: ["AuthToken"],
      write: ({ client }, id, { changed }) =>
        replaceToken((input) => client.modifyCacheCluster({ ...input, ...id }), changed.AuthToken),
      blocks: true,
    },
  ],
  delete: deleteCluster,
  list: {
    op: "describeCacheClusters",
    at: "CacheClusters",
    // A group names the members that it makes after itself.
    managedBy: ({ CacheClusterId: name = "", ReplicationGroupId: group }) =>
      group && name.startsWith(group) && /^(-\d{4})?-\d{3}$/.test(name.slice(group.length)) ? "ElastiCache" : undefined,
  },
});

/** ElastiCache must be told which nodes to remove. Those with the highest ids go. */
async function resize({ client }: Aws<ElastiCache>, id: Id, { whole, declared }: AwsChange<Spec>): Promise<unknown> {
  const { CacheClusters } = await client.describeCacheClusters({ ...id, ShowCacheNodeInfo: true });
  const nodes = CacheClusters?.[0]?.CacheNodes?.flatMap((node) => node.CacheNodeId ?? []).sort() ?? [];
  const { NumCacheNodes = nodes.length } = whole;
  const { AZMode, PreferredAvailabilityZones: zones } = declared;
  const placement =
    NumCacheNodes < nodes.length
      ? { CacheNodeIdsToRemove: nodes.slice(NumCacheNodes) }
      : { AZMode, NewAvailabilityZones: zones?.length === NumCacheNodes ? zones.slice(nodes.length) : undefined };
  return client.modifyCacheCluster({ ...id, NumCacheNodes, ...placement, ApplyImmediately: true });
}

/** Memcached has no snapshots, and a replica's data stays in its group. */
function deleteCluster(
  { client }: Aws<ElastiCache>,
  id: Id,
  { observed, status, options }: AwsDeletion<Spec, CacheCluster>,
): Promise<unknown> {
  const hasOwnData = observed.Engine !== "memcached" && !observed.ReplicationGroupId;
  const name = hasOwnData ? finalSnapshotOf(id.CacheClusterId, options, status.CacheClusterStatus) : undefined;
  return withRemedies(SNAPSHOT_REMEDIES, client.deleteCacheCluster({ ...id, FinalSnapshotIdentifier: name }));
}
