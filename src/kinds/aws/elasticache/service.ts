import { awsService, linkRoleOf, SECOND } from "moorline";

export const BAD_INPUT: string[] = ["InvalidParameterValue", "InvalidParameterCombination"];

export const NO_CHANGE = /No modifications were requested/i;

export const elasticache = awsService({
  name: "elasticache",
  sdk: () => import("@aws-sdk/client-elasticache"),
  lag: 10 * SECOND,
  partialItems: true,
  errors: {
    // The read that showed a difference was behind an earlier write.
    transient: [NO_CHANGE],
    // The faults named Invalid…State are not terminal, because they end when the state changes.
    terminal: [
      ...BAD_INPUT,
      "DefaultUserRequired",
      "DuplicateUserNameFault",
      "SnapshotFeatureNotSupportedFault",
      "SubnetNotAllowedFault",
      "TagQuotaPerResourceExceeded",
    ],
  },
  tags: {
    list: { op: "listTagsForResource", at: "TagList" },
    add: "addTagsToResource",
    remove: "removeTagsFromResource",
  },
  permissions: {
    implied: [linkRoleOf(["elasticache"], "ElastiCache makes its linked role with an account's first cache")],
    leftOut:
      "kms:DescribeKey and kms:CreateGrant on a cache's key; s3:GetObject on snapshot files; for log delivery, the logs:*LogDelivery actions; for a serverless cache, ec2:CreateVpcEndpoint, ec2:CreateTags and ec2:Describe*",
  },
});
