import { awsService, SECOND } from "moorline";

export const ram = awsService({
  name: "ram",
  sdk: () => import("@aws-sdk/client-ram"),
  lag: 10 * SECOND,
  modelOnly: true,
  errors: {
    absent: ["UnknownResourceException"],
    terminal: [
      "InvalidParameterException",
      "InvalidPolicyException",
      "MalformedArnException",
      "MalformedPolicyTemplateException",
    ],
  },
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: {
    leftOut:
      "Sharing a resource also needs its own service's permissions to read and write its policy, such as ec2:PutResourcePolicy, and sharing with an organization needs organizations:DescribeOrganization.",
  },
});
