import { awsService, linkRoleOf, SECOND } from "moorline";

export const memorydb = awsService({
  name: "memorydb",
  sdk: () => import("@aws-sdk/client-memorydb"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: {
    // The read that showed a difference was behind an earlier write.
    transient: [/No modifications were requested/i],
    terminal: [
      "DefaultUserRequired",
      "DuplicateUserNameFault",
      "InvalidParameterCombinationException",
      "InvalidParameterValueException",
      "ResizeFailed",
      "SubnetNotAllowedFault",
      "TagQuotaPerResourceExceeded",
    ],
  },
  tags: { list: { op: "listTags", at: "TagList" }, add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [linkRoleOf(["memorydb"], "MemoryDB makes its linked role with an account's first cluster")],
    leftOut: "kms:DescribeKey and kms:CreateGrant on a cluster's key; s3:GetObject on snapshot files",
  },
});
