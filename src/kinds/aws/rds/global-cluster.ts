import type { CreateGlobalClusterMessage, GlobalCluster } from "@aws-sdk/client-rds";
import { type AwsDeletion, assertNoBlockers, formatArn, fromTagList, ignoreCase, recode } from "moorline";
import { engineVersionRules } from "./engine-version.ts";
import { assertUnprotected } from "./final-snapshot.ts";
import { stateOf } from "./observed.ts";
import { isUnderWay, updateBegunBy } from "./progress.ts";
import { engineRules } from "./rules.ts";
import { OTHER_SERVICES, rds } from "./service.ts";

/** RDS takes these members from a source cluster, and refuses them beside one. */
const OF_THE_SOURCE = {
  DatabaseName: undefined,
  Engine: undefined,
  EngineVersion: undefined,
  StorageEncrypted: undefined,
};

const askForMinorUpgrade = recode(/only supports Major Version Upgrades/, {
  remedy: "Set the minor version in each member's DBCluster, the secondary clusters first",
});

export default rds.resource<CreateGlobalClusterMessage, GlobalCluster, "GlobalClusterIdentifier">("GlobalCluster", {
  description: "An Aurora global database, which replicates a cluster to other regions.",
  id: {
    key: "GlobalClusterIdentifier",
    parse: ignoreCase,
    fromStatus: ({ arn }) => (arn ? { GlobalClusterIdentifier: arn.replace(/.*:/, "") } : undefined),
  },
  arn: (aws, id) =>
    formatArn({ ...aws, service: "rds", region: "", resource: `global-cluster:${id.GlobalClusterIdentifier}` }),
  global: true,
  lasting: true,
  errors: { absent: ["GlobalClusterNotFoundFault"] },
  fields: {
    DatabaseName: {
      ignoreWhen: (_desired, observed) => (observed.DatabaseName ? undefined : "RDS shows no first database"),
    },
    DeletionProtection: { default: false, deletionProtection: true, protects: true },
    Engine: engineRules,
    EngineVersion: engineVersionRules,
    GlobalClusterIdentifier: { normalize: ignoreCase },
    SourceDBClusterIdentifier: { writeOnly: "request-only" },
    StorageEncrypted: { default: false },
  },

  create: {
    op: "createGlobalCluster",
    at: "GlobalCluster",
    uid: "GlobalClusterResourceId",
    input: (spec) => (spec.SourceDBClusterIdentifier ? OF_THE_SOURCE : {}),
  },
  read: {
    op: "describeGlobalClusters",
    idAs: "GlobalClusterIdentifier",
    at: "GlobalClusters",
    uid: "GlobalClusterResourceId",
    state: ({ Status }) => stateOf(Status),
    map: ({ TagList }) => ({ tags: fromTagList(TagList) }),
  },
  update: [
    { op: "modifyGlobalCluster", fields: ["DeletionProtection"] },
    {
      fields: ["EngineVersion"],
      blocks: true,
      async write({ client }, id, { changed: { EngineVersion } }) {
        await client
          .modifyGlobalCluster({ ...id, EngineVersion, AllowMajorVersionUpgrade: true })
          .catch(askForMinorUpgrade);
        return updateBegunBy(id.GlobalClusterIdentifier, undefined, EngineVersion);
      },
    },
  ],
  async isRunning({ client }, { update = {} }) {
    const { GlobalClusters: [cluster] = [] } = await client.describeGlobalClusters({
      GlobalClusterIdentifier: update.name,
    });
    return isUnderWay(update, { EngineVersion: cluster?.EngineVersion }, cluster?.Status);
  },
  delete({ client }, id, { observed, status }: AwsDeletion<CreateGlobalClusterMessage, GlobalCluster>) {
    assertUnprotected(observed);
    assertNoBlockers(
      (status.GlobalClusterMembers ?? []).flatMap((member) => member.DBClusterArn ?? []).sort(),
      "The global cluster still has the members",
      "Delete them, or remove them from it in RDS. To keep it, set services.k8s.aws/deletion-policy: retain",
    );
    return client.deleteGlobalCluster(id);
  },
  list: { op: "describeGlobalClusters", at: "GlobalClusters", managedBy: ({ Engine = "" }) => OTHER_SERVICES[Engine] },
});
