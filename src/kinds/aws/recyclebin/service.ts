import { awsService, SECOND } from "moorline";

export const recyclebin = awsService({
  name: "recyclebin",
  actionPrefix: "rbin",
  sdk: () => import("@aws-sdk/client-rbin"),
  lag: 10 * SECOND,
  modelOnly: true,
  errors: { absent: ["ResourceNotFoundException"] },
  tags: { list: { op: "listTagsForResource", at: "Tags" }, add: "tagResource", remove: "untagResource" },
});
