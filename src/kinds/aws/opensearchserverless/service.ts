import { awsService, linkRoleOf, SECOND } from "moorline";

export const opensearchserverless = awsService({
  name: "opensearchserverless",
  actionPrefix: "aoss",
  sdk: () => import("@aws-sdk/client-opensearchserverless"),
  lag: 10 * SECOND,
  modelOnly: true,
  // A collection's encryption policy may be another object that is about to be created.
  errors: { absent: ["ResourceNotFoundException"], transient: [/No matching security policy/] },
  tags: { list: { op: "listTagsForResource", at: "tags" }, add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      linkRoleOf(
        ["observability.aoss"],
        "OpenSearch Serverless makes its linked role with an account's first collection",
      ),
    ],
    leftOut: "kms:DescribeKey and kms:CreateGrant on the keys that encryption policies name",
  },
});
