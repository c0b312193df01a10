import type { Cluster, ClusterConfiguration, CreateClusterRequest, ECS } from "@aws-sdk/client-ecs";
import type { AwsChange } from "moorline";
import { lastSegment, paginate, USES_KEY, unlessEmpty } from "moorline";
import { ecs, NAMESPACE_RULES, STRATEGY_RULES } from "./service.ts";

export default ecs.resource<CreateClusterRequest, Cluster, "clusterName">("Cluster", {
  description: "An Amazon ECS cluster, which groups services and tasks.",
  id: { key: "clusterName", aroundNameInArn: /^cluster\// },
  arn: "cluster/{clusterName}",
  address: (_aws, { clusterName }) => ({ cluster: clusterName }),
  createIsUpsert: true,
  errors: { absent: ["ClusterNotFoundException"] },
  fields: {
    capacityProviders: { unordered: true },
    "configuration.executeCommandConfiguration.kmsKeyId": { default: "", protects: true, dependsOn: USES_KEY },
    defaultCapacityProviderStrategy: STRATEGY_RULES,
    "serviceConnectDefaults.namespace": { ...NAMESPACE_RULES, default: "" },
    settings: { ignoreWhen: ({ settings }) => (settings?.length ? undefined : "ECS cannot unset a setting") },
  },

  create: "createCluster",
  read: {
    op: "describeClusters",
    idAs: "clusters",
    with: { include: ["ATTACHMENTS", "CONFIGURATIONS", "SETTINGS", "STATISTICS", "TAGS"] },
    at: "clusters",
    state: { at: "status", ready: ["ACTIVE"], failed: ["FAILED"], deleting: ["DEPROVISIONING"], gone: ["INACTIVE"] },
  },
  update: [
    {
      fields: ["configuration", "serviceConnectDefaults", "settings"],
      write: async ({ client }, { clusterName: cluster }, change) =>
        client.updateCluster({
          cluster,
          configuration: change.changed.configuration && (await configurationOf(client, cluster, change)),
          serviceConnectDefaults: change.changed.serviceConnectDefaults && {
            namespace: change.changed.serviceConnectDefaults.namespace ?? "",
          },
          settings: unlessEmpty(change.changed.settings),
        }),
    },
    {
      op: "putClusterCapacityProviders",
      fields: ["capacityProviders", "defaultCapacityProviderStrategy"],
      input: ({ whole: { capacityProviders = [], defaultCapacityProviderStrategy = [] } }) => ({
        capacityProviders,
        defaultCapacityProviderStrategy,
      }),
    },
  ],
  delete: "deleteCluster",
  async *list({ client }) {
    for await (const name of paginate(client, "listClusters", {}, "clusterArns"))
      yield {
        fields: { name: lastSegment(name) },
        managedBy: /\/AWSBatch-|_Batch_/.test(name) ? "AWS Batch" : undefined,
      };
  },
});

/** The call replaces the whole configuration, which also has the keys of managed storage. */
async function configurationOf(
  client: ECS,
  cluster: string,
  { whole }: AwsChange<CreateClusterRequest>,
): Promise<ClusterConfiguration> {
  const { clusters } = await client.describeClusters({ clusters: [cluster], include: ["CONFIGURATIONS"] });
  const { kmsKeyId, logging, logConfiguration } = whole.configuration?.executeCommandConfiguration ?? {};
  return {
    ...clusters?.[0]?.configuration,
    executeCommandConfiguration: {
      kmsKeyId: kmsKeyId || undefined,
      logging,
      logConfiguration: logging === "OVERRIDE" ? logConfiguration : undefined,
    },
  };
}
