import { awsService, SECOND, useKeyVia } from "moorline";

export const codeartifact = awsService({
  name: "codeartifact",
  sdk: () => import("@aws-sdk/client-codeartifact"),
  lag: 10 * SECOND,
  modelOnly: true,
  errors: { absent: ["ResourceNotFoundException"] },
  tags: { list: { op: "listTagsForResource", at: "tags" }, add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [useKeyVia("codeartifact", "A domain gets a grant of its key", ["kms:CreateGrant", "kms:DescribeKey"])],
  },
});
