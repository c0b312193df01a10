import { awsService, SECOND } from "moorline";

export const s3tables = awsService({
  name: "s3tables",
  sdk: () => import("@aws-sdk/client-s3tables"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: {
    absent: ["NotFoundException"],
    transient: [/not empty/i],
    terminal: ["BadRequestException"],
  },
  tags: { list: { op: "listTagsForResource", at: "tags" }, add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      {
        name: "CreateTables",
        actions: ["s3tables:PutTableData", "s3tables:PutTableEncryption", "s3tables:PutTableStorageClass"],
        reason: "CreateTable needs these for a table's metadata, encryption and storage class",
      },
    ],
    leftOut: "A table or a table bucket that is encrypted with a KMS key needs kms:DescribeKey on that key",
  },
});

export const IN_EACH_BUCKET = {
  op: "listTableBuckets",
  at: "tableBuckets",
  name: "arn",
  as: "tableBucketARN",
} as const;
