import type { CreateDBInstanceMessage, DBInstance } from "@aws-sdk/client-docdb";
import { aliasResolved, goesWith, ignoreCase, keyMeaning, USES_KEY } from "moorline";
import { assertOwnEngine, engineRules, otherServiceOf, stateOf } from "./engine.ts";
import { docdb } from "./service.ts";

export default docdb.resource<CreateDBInstanceMessage, DBInstance, "DBInstanceIdentifier">("DBInstance", {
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
      // A queued certificate counts as set, so that it is not sent again. A queued class does not: its outage is yet to come.
      const { CACertificateIdentifier } = { ...instance, ...instance.PendingModifiedValues };
      return { spec: { CACertificateIdentifier }, ...stateOf(instance.DBInstanceStatus) };
    },
  },
  update: [
    {
      op: "modifyDBInstance",
      with: { ApplyImmediately: true },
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
      input: ({ changed, declared }) =>
        changed.EnablePerformanceInsights || changed.PerformanceInsightsKMSKeyId
          ? { EnablePerformanceInsights: true, PerformanceInsightsKMSKeyId: declared.PerformanceInsightsKMSKeyId }
          : {},
      blocks: true,
    },
  ],
  delete: "deleteDBInstance",
  list: { op: "describeDBInstances", at: "DBInstances", managedBy: otherServiceOf },
});
