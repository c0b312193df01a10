import { awsService, linkRoleOf, MINUTE, passRoleTo } from "moorline";

export const ecr = awsService({
  name: "ecr",
  sdk: () => import("@aws-sdk/client-ecr"),
  sharesHandlers: true,
  lag: MINUTE,
  tags: { list: { op: "listTagsForResource", at: "tags" }, add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      passRoleTo("ecr", "pullthroughcache.ecr"),
      linkRoleOf(["ecr", "pullthroughcache.ecr"], "The first cache rule or creation template makes ECR's role for it"),
    ],
    leftOut:
      "A repository with a KMS key of your own needs kms:CreateGrant, kms:DescribeKey and kms:RetireGrant on that key. A cache rule with credentials needs secretsmanager:GetSecretValue on their secret",
  },
});
