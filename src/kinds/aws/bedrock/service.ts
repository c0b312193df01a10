import { awsService, SECOND } from "moorline";

export const bedrock = awsService({
  name: "bedrock",
  sdk: () => import("@aws-sdk/client-bedrock"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: { absent: ["ResourceNotFoundException"] },
  tags: { list: { op: "listTagsForResource", at: "tags" }, add: "tagResource", remove: "untagResource" },
});
