import type { CreateResourceDataSyncRequest, ResourceDataSyncItem, SSM } from "@aws-sdk/client-ssm";
import { arnIn, firstWhere, inRegion, needed, oneOf, paginate, USES_KEY, uses } from "moorline";
import { ssm } from "./service.ts";

const TO_BUCKET = "SyncToDestination";
const TYPES = [TO_BUCKET, "SyncFromSource"];

export default ssm.resource<CreateResourceDataSyncRequest, ResourceDataSyncItem, "SyncName" | "SyncType">(
  "ResourceDataSync",
  {
    description:
      "A sync of Systems Manager's inventory to a bucket, or of operational data from other regions and accounts.",
    id: {
      fromSpec: (_aws, { SyncName, SyncType }) =>
        SyncName ? { SyncName, SyncType: SyncType || TO_BUCKET } : undefined,
      fromAdoption: (_aws, { syncName, syncType }, spec) => ({
        SyncName: needed(syncName, "syncName"),
        SyncType: syncType || spec.SyncType || TO_BUCKET,
      }),
    },
    modelOnly: true,
    errors: {
      absent: ["ResourceDataSyncNotFoundException"],
      // The create tries a write, which a new bucket policy may not allow yet.
      ambiguous: [/S3 write failed for bucket/],
      terminal: ["ResourceDataSyncInvalidConfigurationException"],
    },
    fields: {
      SyncType: { default: TO_BUCKET, validate: oneOf(...TYPES) },
      "S3Destination.BucketName": { dependsOn: inRegion("region", uses("s3", "Bucket")) },
      "S3Destination.AWSKMSKeyARN": { dependsOn: USES_KEY },
      "SyncSource.AwsOrganizationsSource.OrganizationalUnits": { unordered: true, protects: true },
      "SyncSource.EnableAllOpsDataSources": { default: false },
      "SyncSource.IncludeFutureRegions": { default: false },
      "SyncSource.SourceRegions": { unordered: true, protects: true },
      "SyncSource.SourceType": { immutable: true },
    },

    create: "createResourceDataSync",
    async read(aws, { SyncName, SyncType }) {
      const sync = await firstWhere(syncsOf(aws.client, SyncType), (each) => each.SyncName === SyncName);
      if (sync === undefined) return undefined;
      return {
        arn: arnIn(aws, "ssm", `resource-data-sync/${SyncName}`),
        uid: sync.SyncCreatedTime,
        spec: { ...sync, SyncType } as CreateResourceDataSyncRequest,
        status: sync,
        note: sync.LastStatus === "Failed" ? `The last sync failed: ${sync.LastSyncStatusMessage}` : undefined,
      };
    },
    update: [{ op: "updateResourceDataSync", fields: ["SyncSource"], send: "all" }],
    delete: "deleteResourceDataSync",
    async *list({ client }) {
      for (const syncType of TYPES) {
        for await (const { SyncName = "" } of syncsOf(client, syncType))
          yield { fields: { syncName: SyncName, syncType } };
      }
    },
  },
);

function syncsOf(client: SSM, SyncType: string): AsyncIterable<ResourceDataSyncItem> {
  return paginate(client, "listResourceDataSync", { SyncType }, "ResourceDataSyncItems");
}
