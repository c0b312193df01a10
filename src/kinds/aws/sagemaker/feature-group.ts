import type {
  CreateFeatureGroupRequest,
  DescribeFeatureGroupResponse,
  SageMaker,
  UpdateFeatureGroupRequest,
} from "@aws-sdk/client-sagemaker";
import { type AwsChange, type AwsUpdate, listAll, OperationFailed, unless, writeResult } from "moorline";
import { KEY, named, ROLE } from "./rules.ts";
import { sagemaker } from "./service.ts";
import { additions } from "./updates.ts";

const CAPACITY = {
  ignoreWhen: (desired: Partial<CreateFeatureGroupRequest>): string | undefined =>
    isOnDemand(desired) ? "the throughput is on demand" : undefined,
};

export default sagemaker.resource<CreateFeatureGroupRequest, DescribeFeatureGroupResponse, "FeatureGroupName">(
  "FeatureGroup",
  {
    description: "A group of features in SageMaker Feature Store, with its records.",
    id: named("FeatureGroupName"),
    lasting: true,
    fields: {
      "OfflineStoreConfig.S3StorageConfig.KmsKeyId": KEY,
      "OnlineStoreConfig.EnableOnlineStore": { immutable: true },
      "OnlineStoreConfig.SecurityConfig.KmsKeyId": { ...KEY, immutable: true },
      RoleArn: ROLE,
      ThroughputConfig: {
        members: { ProvisionedReadCapacityUnits: CAPACITY, ProvisionedWriteCapacityUnits: CAPACITY },
      },
    },

    create: "createFeatureGroup",
    read: {
      op: "describeFeatureGroup",
      arn: "FeatureGroupArn",
      uid: "CreationTime",
      state: {
        at: "FeatureGroupStatus",
        reason: "FailureReason",
        ready: ["Created"],
        failed: ["CreateFailed", "DeleteFailed"],
        deleting: ["Deleting"],
      },
      map: async ({ NextToken }, { client }, id) =>
        NextToken
          ? { spec: { FeatureDefinitions: await listAll(client, "describeFeatureGroup", id, "FeatureDefinitions") } }
          : {},
    },
    update: [
      updating("FeatureDefinitions", ({ whole, observed }) => ({
        FeatureAdditions: additions(
          "featureDefinitions",
          "FeatureName",
          whole.FeatureDefinitions,
          observed.FeatureDefinitions,
        ),
      })),
      updating(
        "OnlineStoreConfig",
        ({ whole: { OnlineStoreConfig: { TtlDuration, StorageType } = {} }, observed }) => ({
          OnlineStoreConfig: {
            TtlDuration,
            ...(StorageType !== observed.OnlineStoreConfig?.StorageType && { StorageType }),
          },
        }),
      ),
      updating("ThroughputConfig", ({ whole }) => ({
        ThroughputConfig: isOnDemand(whole) ? { ThroughputMode: "OnDemand" } : whole.ThroughputConfig,
      })),
    ],
    async isRunning({ client }, { task }) {
      const live = await unless(["ResourceNotFound"], client.describeFeatureGroup({ FeatureGroupName: task }));
      const { Status, FailureReason: message = "The update has failed" } = live?.LastUpdateStatus ?? {};
      if (Status === "Failed") throw new OperationFailed({ code: "UpdateFailed", message, refused: true });
      return Status === "InProgress";
    },
    delete: "deleteFeatureGroup",
    leftoverOf: ({ FeatureGroupName }) => ({
      data: `the offline store of the feature group ${FeatureGroupName}`,
      needs: "OfflineStoreConfig",
    }),
    list: { op: "listFeatureGroups", at: "FeatureGroupSummaries" },
  },
);

function isOnDemand({ ThroughputConfig }: Partial<CreateFeatureGroupRequest>): boolean {
  return ThroughputConfig?.ThroughputMode === "OnDemand";
}

/** An update takes one kind of change, and may fail after it has been accepted. */
function updating(
  field: keyof CreateFeatureGroupRequest,
  input: (change: AwsChange<CreateFeatureGroupRequest>) => Partial<UpdateFeatureGroupRequest>,
): AwsUpdate<SageMaker, CreateFeatureGroupRequest, { FeatureGroupName: string }> {
  return {
    fields: [field],
    async write({ client }, id, change) {
      await client.updateFeatureGroup({ ...input(change), ...id });
      return writeResult({ operation: { task: id.FeatureGroupName } });
    },
  };
}
