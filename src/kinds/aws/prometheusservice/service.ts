import { awsService, SECOND } from "moorline";

export const prometheusservice = awsService({
  name: "prometheusservice",
  actionPrefix: "aps",
  sdk: () => import("@aws-sdk/client-amp"),
  lag: 10 * SECOND,
  errors: { absent: ["ResourceNotFoundException"] },
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: {
    leftOut:
      "A logging configuration needs logs:CreateLogDelivery, logs:GetLogDelivery, logs:UpdateLogDelivery, logs:DeleteLogDelivery, logs:ListLogDeliveries, logs:DescribeLogGroups, logs:DescribeResourcePolicies and logs:PutResourcePolicy",
  },
});
