import type { ServiceDescription } from "../description.ts";

const defaults = { encryptionConfiguration: { sseType: "AES256" } };

export default {
  errors: { absent: "NotFoundException" },
  resources: {
    VectorBucket: {
      key: ["vectorBucketName"],
      generated: { vectorBucketArn: "arn:bucket/{vectorBucketName}", creationTime: "{now}" },
      defaults,
    },
    Index: {
      key: ["vectorBucketName", "indexName"],
      generated: { indexArn: "arn:bucket/{vectorBucketName}/index/{indexName}", creationTime: "{now}" },
      defaults,
    },
  },
} satisfies ServiceDescription;
