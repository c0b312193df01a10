import type { Cluster, CreateClusterV2Request } from "@aws-sdk/client-kafka";
import { Terminal } from "moorline";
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

interface Spec extends CreateClusterV2Request, Access {}

export default kafka.resource<Spec, Cluster, ClusterId>("ServerlessCluster", {
  description: "A cluster of Amazon MSK, either serverless or provisioned.",
  ...anyCluster,
  fields: {
    ...accessRules,
    ClusterName: { name: "name" },
    Provisioned: { members: provisionedRules<Spec>((spec) => spec.Provisioned) },
    "Serverless.VpcConfigs.SecurityGroupIds": { unordered: true },
    "Serverless.VpcConfigs.SubnetIds": { unordered: true },
  },
  status: { ClusterType: { name: "type" } },

  create: ({ client }, spec, { tags }) => createCluster(client, { ...spec, Tags: tags }),
  async read({ client }, id) {
    const cluster = await findCluster(client, id);
    if (cluster === undefined) return undefined;
    const Provisioned = cluster.Provisioned && (settingsOf(cluster.Provisioned) as Spec["Provisioned"]);
    return { ...observedOf(cluster), spec: { ...cluster, Provisioned }, status: cluster };
  },
  update: [
    ...accessUpdates,
    {
      fields: ["Provisioned"],
      write({ client }, { ClusterArn }, { whole, observed }) {
        if (observed.Serverless) throw new Terminal("The cluster is serverless. Remove spec.provisioned");
        return beginUpdate(client, ClusterArn, whole.Provisioned, observed.Provisioned);
      },
    },
  ],
  delete: ({ client }, { ClusterArn }, { status: { CurrentVersion } }: { status: Cluster }) =>
    client.deleteCluster({ ClusterArn, CurrentVersion }),
  // A provisioned cluster is imported as a Cluster.
  list: ({ client }) => listClusters(client, "SERVERLESS"),
});
