import type {
  CreateTableBucketRequest,
  GetTableBucketResponse,
  TableBucketMaintenanceConfigurationValue,
  TableBucketMaintenanceType,
} from "@aws-sdk/client-s3tables";
import { arnIn, lastSegment, needed, resourceIn, resourcePolicy, STORES_WITH_KEY, unless } from "moorline";
import { s3tables } from "./service.ts";

interface Spec extends CreateTableBucketRequest {
  /** The bucket's maintenance settings, by type of maintenance. */
  maintenanceConfiguration?: Record<string, TableBucketMaintenanceConfigurationValue>;
  /** The bucket's resource policy, as JSON. */
  policy?: string;
}

export default s3tables.resource<Spec, GetTableBucketResponse, "name">("TableBucket", {
  description: "An Amazon S3 table bucket, which holds Apache Iceberg tables.",
  id: {
    key: "name",
    fromAdoption: (aws, { arn }) => ({ name: lastSegment(resourceIn(aws, "s3tables", needed(arn, "arn"))) }),
  },
  arn: "bucket/{name}",
  address: (_aws, _id, tableBucketARN) => ({ tableBucketARN }),
  lasting: true,
  fields: {
    "encryptionConfiguration.kmsKeyArn": { dependsOn: STORES_WITH_KEY },
    maintenanceConfiguration: {
      ignoreWhen: ({ maintenanceConfiguration = {} }) =>
        Object.keys(maintenanceConfiguration).length > 0 ? undefined : "maintenance can be disabled, but not unset",
    },
    policy: { ...resourcePolicy, to: "resourcePolicy", namesPrincipal: true },
  },

  create: "createTableBucket",
  read: {
    op: "getTableBucket",
    uid: "tableBucketId",
    async map({ arn: tableBucketARN }, { client }) {
      const [encryption, storage, maintenance] = await Promise.all([
        unless(["NotFoundException"], client.getTableBucketEncryption({ tableBucketARN })),
        client.getTableBucketStorageClass({ tableBucketARN }),
        client.getTableBucketMaintenanceConfiguration({ tableBucketARN }),
      ]);
      return { spec: { ...encryption, ...storage, maintenanceConfiguration: maintenance.configuration } };
    },
  },
  update: [
    {
      op: "putTableBucketEncryption",
      fields: ["encryptionConfiguration"],
      // AWS refuses a key beside AES256.
      input: ({ whole: { encryptionConfiguration: wanted } }) => ({
        encryptionConfiguration: wanted?.sseAlgorithm === "AES256" ? { sseAlgorithm: "AES256" } : wanted,
      }),
    },
    { op: "putTableBucketStorageClass", fields: ["storageClassConfiguration"] },
    {
      fields: ["maintenanceConfiguration"],
      async write(aws, { name }, { changed, observed }) {
        const tableBucketARN = arnIn(aws, "s3tables", `bucket/${name}`);
        for (const [type, wanted] of Object.entries(changed.maintenanceConfiguration ?? {})) {
          const value = laidOver(observed.maintenanceConfiguration?.[type], wanted);
          await aws.client.putTableBucketMaintenanceConfiguration({
            tableBucketARN,
            type: type as TableBucketMaintenanceType,
            value,
          });
        }
      },
    },
    {
      setting: "policy",
      get: { op: "getTableBucketPolicy", at: "resourcePolicy" },
      put: "putTableBucketPolicy",
      delete: "deleteTableBucketPolicy",
      unset: ["NotFoundException"],
    },
  ],
  delete: "deleteTableBucket",
  list: {
    op: "listTableBuckets",
    at: "tableBuckets",
    id: "arn",
    managedBy: ({ type }) => (type === "aws" ? "AWS" : undefined),
  },
});

type Maintenance = TableBucketMaintenanceConfigurationValue;

/** An omitted member keeps its live value, since its default might remove files sooner. */
function laidOver(live: Maintenance | undefined, wanted: Maintenance): Maintenance {
  const icebergUnreferencedFileRemoval = {
    ...live?.settings?.icebergUnreferencedFileRemoval,
    ...wanted.settings?.icebergUnreferencedFileRemoval,
  };
  return { status: wanted.status ?? live?.status, settings: { icebergUnreferencedFileRemoval } };
}
