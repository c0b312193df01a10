import type { ClusterInfo, CreateClusterRequest, GetBootstrapBrokersResponse, Kafka } from "@aws-sdk/client-kafka";
import { quote, Terminal, unless } from "moorline";
import {
  type Access,
  accessRules,
  accessUpdates,
  anyCluster,
  type ClusterId,
  createCluster,
  findCluster,
  listClusters,
  observedOf,
} from "./clusters.ts";
import { provisionedRules, settingsOf } from "./provisioned.ts";
import { kafka } from "./service.ts";
import { beginUpdate } from "./updates.ts";

interface Spec extends CreateClusterRequest, Access {}
interface Status extends ClusterInfo, GetBootstrapBrokersResponse {}

export default kafka.resource<Spec, Status, ClusterId>("Cluster", {
  description: "A provisioned cluster of Amazon MSK.",
  ...anyCluster,
  fields: { ...provisionedRules<Spec>((spec) => spec), ...accessRules, ClusterName: { name: "name" } },

  create: (
    { client },
    { ClusterName, Tags: _own, Policy: _policy, AssociatedScramSecrets: _secrets, ...Provisioned },
    { tags },
  ) => createCluster(client, { ClusterName, Provisioned, Tags: tags }),
  async read({ client }, id) {
    const cluster = await findCluster(client, id);
    if (cluster === undefined) return undefined;
    const { ClusterArn, ClusterName = "", CurrentVersion, Provisioned, State } = cluster;
    if (Provisioned === undefined)
      throw new Terminal(`The cluster ${quote(ClusterName)} is serverless. Use the kind ServerlessCluster`);
    const { ZookeeperConnectString, ZookeeperConnectStringTls } = Provisioned;
    const addresses = { ZookeeperConnectString, ZookeeperConnectStringTls, ...(await brokersOf(client, ClusterArn)) };
    return {
      ...observedOf(cluster),
      spec: { ClusterName, ...settingsOf(Provisioned) },
      status: { ...sorted(addresses), CurrentVersion, State },
    };
  },
  update: [
    ...accessUpdates,
    {
      fields: [
        "BrokerNodeGroupInfo",
        "ClientAuthentication",
        "ConfigurationInfo",
        "EncryptionInfo",
        "EnhancedMonitoring",
        "KafkaVersion",
        "LoggingInfo",
        "NumberOfBrokerNodes",
        "OpenMonitoring",
        "Rebalancing",
        "StorageMode",
      ],
      write: ({ client }, { ClusterArn }, { whole, observed }) => beginUpdate(client, ClusterArn, whole, observed),
    },
  ],
  delete: ({ client }, { ClusterArn }, { status: { CurrentVersion } }: { status: Partial<Status> }) =>
    client.deleteCluster({ ClusterArn, CurrentVersion }),
  list: ({ client }) => listClusters(client, "PROVISIONED"),
});

/** MSK refuses the call for a cluster that has no brokers yet, or no longer. */
function brokersOf(client: Kafka, ClusterArn: string | undefined): Promise<GetBootstrapBrokersResponse | undefined> {
  return unless(["BadRequestException", "ConflictException"], client.getBootstrapBrokers({ ClusterArn }));
}

/** MSK shuffles each list of addresses, which would change the status at every read. */
function sorted(addresses: object): Partial<Status> {
  const lists = Object.entries(addresses).filter(([, list]) => typeof list === "string");
  return Object.fromEntries(lists.map(([name, list]) => [name, list.split(",").sort().join(",")]));
}
