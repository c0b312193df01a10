import type { CreateIndexInput, Index } from "@aws-sdk/client-s3vectors";
import { s3vectors } from "./service.ts";

export default s3vectors.resource<CreateIndexInput, Index, "vectorBucketName" | "indexName">("Index", {
  description: "A vector index in an Amazon S3 vector bucket.",
  id: { key: ["vectorBucketName", "indexName"] },
  arn: "bucket/{vectorBucketName}/index/{indexName}",
  lasting: true,
  fields: { "metadataConfiguration.nonFilterableMetadataKeys": { unordered: true } },

  create: "createIndex",
  read: { op: "getIndex", at: "index", uid: "creationTime" },
  delete: "deleteIndex",
  list: {
    op: "listIndexes",
    at: "indexes",
    within: { op: "listVectorBuckets", at: "vectorBuckets", name: "vectorBucketName", as: "vectorBucketName" },
  },
});
