import type { Kafka } from "@aws-sdk/client-kafka";
import { type Aws, arnIn, awsService, linkRoleOf, resourceIn, SECOND, useKeyVia } from "moorline";

export const NOT_FOUND = ["NotFoundException"];

export const kafka = awsService({
  name: "kafka",
  sdk: () => import("@aws-sdk/client-kafka"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: {
    absent: NOT_FOUND,
    transient: [
      /\b(CREATING|UPDATING|MAINTENANCE|HEALING|REBOOTING_BROKER)\b/,
      /version of the cluster isn.t current/i,
      /is in use by/,
    ],
    // A failed update may have restarted brokers, so it is not repeated unasked.
    final: ["UpdateFailed"],
    terminal: ["BadRequestException"],
  },
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      linkRoleOf(["kafka"], "The first cluster makes MSK's role"),
      useKeyVia("kafka", "MSK encrypts the brokers' volumes", ["kms:CreateGrant", "kms:DescribeKey"]),
      {
        name: "Network",
        actions: ["ec2:DescribeSecurityGroups", "ec2:DescribeSubnets", "ec2:DescribeVpcAttribute", "ec2:DescribeVpcs"],
        reason: "MSK checks a cluster's network in its caller's name",
      },
    ],
    leftOut:
      "A serverless cluster or a VPC connection needs the rights to create, tag and delete VPC endpoints. Broker logs need those for log delivery, and a SCRAM secret needs kms:CreateGrant on its key",
  },
});

export function ownArn(arn: string, aws: Aws<Kafka>): string {
  return arnIn(aws, "kafka", resourceIn(aws, "kafka", arn));
}
