import type {
  GetTableBucketPolicyResponse,
  PutTableBucketMaintenanceConfigurationRequest,
} from "@aws-sdk/client-s3tables";
import { Refusal, type ServiceDescription } from "../description.ts";

const defaults = {
  type: "customer",
  encryptionConfiguration: { sseAlgorithm: "AES256" },
  storageClassConfiguration: { storageClass: "STANDARD" },
  createdBy: "123456789012",
};

/** Some requests and all replies have a namespace in a list. */
const namespaced = {
  store: ({ namespace }: { namespace: string | string[] }) => ({ namespace: [namespace].flat()[0] }),
  show: ({ namespace }: { namespace: string }) => ({ namespace: [namespace] }),
};

const icebergUnreferencedFileRemoval = {
  status: "enabled",
  settings: { icebergUnreferencedFileRemoval: { unreferencedDays: 3, nonCurrentDays: 10 } },
};

export default {
  errors: { absent: "NotFoundException" },
  resources: {
    TableBucket: {
      key: ["name"],
      generated: { arn: "arn:bucket/{name}", tableBucketId: "{id}", createdAt: "{now}" },
      aliases: { tableBucketARN: "arn" },
      defaults: { ...defaults, configuration: { icebergUnreferencedFileRemoval } },
      operations: {
        GetTableBucketEncryption: "read",
        PutTableBucketEncryption: "update",
        GetTableBucketStorageClass: "read",
        PutTableBucketStorageClass: "update",
        GetTableBucketMaintenanceConfiguration: "read",
        PutTableBucketMaintenanceConfiguration: {
          verb: "update",
          aliases: { type: "maintenanceType" },
          store: (_item, { type, value }: PutTableBucketMaintenanceConfigurationRequest) => ({
            configuration: { [String(type)]: value },
          }),
        },
        GetTableBucketPolicy: {
          verb: "read",
          show({ resourcePolicy }: GetTableBucketPolicyResponse) {
            if (!resourcePolicy) throw new Refusal("NotFoundException", "The bucket policy does not exist");
            return undefined;
          },
        },
        PutTableBucketPolicy: "update",
        DeleteTableBucketPolicy: { verb: "update", store: () => ({ resourcePolicy: undefined }) },
      },
    },
    Namespace: {
      ...namespaced,
      key: ["tableBucketARN", "namespace"],
      generated: { namespaceId: "{id}", createdAt: "{now}" },
      defaults: { ...defaults, tableBucketId: "bucket-id" },
    },
    Table: {
      ...namespaced,
      key: ["tableBucketARN", "namespace", "name"],
      generated: { tableARN: "{tableBucketARN}/table/{id}", createdAt: "{now}", modifiedAt: "{now}" },
      defaults: { ...defaults, tableBucketId: "bucket-id", namespaceId: "id", warehouseLocation: "s3://a--table-s3" },
      revision: { shown: "versionToken", sent: "versionToken" },
      operations: { GetTableEncryption: "read", GetTableStorageClass: "read", UpdateTableMetadataLocation: "update" },
    },
  },
} satisfies ServiceDescription;
