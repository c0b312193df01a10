import { awsService, SECOND } from "moorline";

export const s3vectors = awsService({
  name: "s3vectors",
  sdk: () => import("@aws-sdk/client-s3vectors"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: { absent: ["NotFoundException"] },
  tags: { list: { op: "listTagsForResource", at: "tags" }, add: "tagResource", remove: "untagResource" },
});
