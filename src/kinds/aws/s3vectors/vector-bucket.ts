import type { CreateVectorBucketInput, VectorBucket } from "@aws-sdk/client-s3vectors";
import { s3vectors } from "./service.ts";

export default s3vectors.resource<CreateVectorBucketInput, VectorBucket, "vectorBucketName">("VectorBucket", {
  description: "An Amazon S3 vector bucket, which holds vector indexes.",
  id: "vectorBucketName",
  arn: "bucket/{vectorBucketName}",
  lasting: true,

  create: "createVectorBucket",
  read: { op: "getVectorBucket", at: "vectorBucket", uid: "creationTime" },
  delete: "deleteVectorBucket",
  list: { op: "listVectorBuckets", at: "vectorBuckets" },
});
