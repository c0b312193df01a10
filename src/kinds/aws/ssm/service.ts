import { awsService, linkRoleOf, MINUTE, useKeyVia } from "moorline";

export const ssm = awsService({
  name: "ssm",
  sdk: () => import("@aws-sdk/client-ssm"),
  lag: MINUTE,
  errors: { terminal: ["TooManyTagsError"] },
  // These calls name a resource by the type and id that each kind gives as its `address`.
  tags: { add: "addTagsToResource", remove: "removeTagsFromResource" },
  permissions: {
    implied: [
      useKeyVia(
        "ssm",
        "The service uses a customer's key in its caller's name, to store a SecureString or to compare one",
      ),
      linkRoleOf(["ssm", "accountdiscovery.ssm", "opsdatasync.ssm"], "A resource data sync works under these roles"),
    ],
    leftOut:
      "A document needs s3:GetObject and s3:ListBucket for its attachments, and iam:PassRole for a role that it names. A parameter of the data type aws:ec2:image needs ec2:DescribeImages",
  },
});
