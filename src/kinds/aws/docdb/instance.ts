import type { CreateDBInstanceMessage, DBInstance, DocDB } from "@aws-sdk/client-docdb";
import type { Aws, AwsChange, StringMap } from "moorline";
import { aliasResolved, goesWith, ignoreCase, keyMeaning, systemClock, USES_KEY, writeResult } from "moorline";
import { MAX_START } from "./cluster-update.ts";
import { assertOwnEngine, engineRules, otherServiceOf, stateOf } from "./engine.ts";
import { docdb } from "./service.ts";

type Spec = CreateDBInstanceMessage;
type Id = { DBInstanceIdentifier: string };

export default docdb.resource<Spec, DBInstance, "DBInstanceIdentifier">("DBInstance", {
  description: "An instance of a DocumentDB cluster. Its data is the cluster's.",
  id: { key: "DBInstanceIdentifier", parse: ignoreCase },
  arn: "db:{DBInstanceIdentifier}",
  errors: { absent: ["DBInstanceNotFoundFault"] },
  fields: {
    CopyTagsToSnapshot: { default: false },
    DBClusterIdentifier: {
      normalize: ignoreCase,
      dependsOn: goesWith("docdb", "DBCluster", (name) => ({ name: ignoreCase(name) })),
    },
    DBInstanceIdentifier: { normalize: ignoreCase },
    // Turning Performance Insights off deletes its history.
    EnablePerformanceInsights: {
      name: "performanceInsightsEnabled",
      from: "PerformanceInsightsEnabled",
      default: false,
      protects: true,
    },
    Engine: engineRules,
    PerformanceInsightsKMSKeyId: {
      normalize: keyMeaning,
      ignoreWhen: (desired, observed) =>
        desired.EnablePerformanceInsights
          ? aliasResolved(desired.PerformanceInsightsKMSKeyId, observed.PerformanceInsightsKMSKeyId)
          : "Performance Insights is off",
    },
    PreferredMaintenanceWindow: { normalize: ignoreCase },
    PromotionTier: { default: 1 },
  },
  status: { KmsKeyId: { dependsOn: USES_KEY } },

  create: { op: "createDBInstance", at: "DBInstance", uid: "DbiResourceId" },
  read: {
    op: "describeDBInstances",
    idAs: "DBInstanceIdentifier",
    at: "DBInstances",
    uid: "DbiResourceId",
    map(instance) {
      assertOwnEngine(instance);
      // A queued change counts as made, so that it is not sent again.
      const { DBInstanceClass, CACertificateIdentifier } = { ...instance, ...instance.PendingModifiedValues };
      return { spec: { DBInstanceClass, CACertificateIdentifier }, ...stateOf(instance.DBInstanceStatus) };
    },
  },
  update: [
    {
      fields: [
        "AutoMinorVersionUpgrade",
        "CACertificateIdentifier",
        "CopyTagsToSnapshot",
        "DBInstanceClass",
        "EnablePerformanceInsights",
        "PerformanceInsightsKMSKeyId",
        "PreferredMaintenanceWindow",
        "PromotionTier",
      ],
      write: modify,
      blocks: true,
    },
  ],
  isRunning: ({ client }, { update = {} }) => isClassQueued(client, update),
  delete: "deleteDBInstance",
  list: { op: "describeDBInstances", at: "DBInstances", managedBy: otherServiceOf },
});

async function modify({ client }: Aws<DocDB>, id: Id, { changed, declared }: AwsChange<Spec>): Promise<unknown> {
  const { PerformanceInsightsKMSKeyId } = declared;
  const hasInsights = changed.EnablePerformanceInsights || changed.PerformanceInsightsKMSKeyId;
  const insights = hasInsights && { EnablePerformanceInsights: true, PerformanceInsightsKMSKeyId };
  await client.modifyDBInstance({ ...changed, ...insights, ...id, ApplyImmediately: true });
  const until = new Date(systemClock.now() + MAX_START).toISOString();
  return changed.DBInstanceClass && writeResult({ operation: { update: { name: id.DBInstanceIdentifier, until } } });
}

/** An instance stays available for a while before a change of its class begins, and would pass for synced until its outage. */
async function isClassQueued(client: DocDB, { name, until = "" }: StringMap): Promise<boolean> {
  const { DBInstances = [] } = await client.describeDBInstances({ DBInstanceIdentifier: name });
  return DBInstances[0]?.PendingModifiedValues?.DBInstanceClass !== undefined && systemClock.now() < Date.parse(until);
}
