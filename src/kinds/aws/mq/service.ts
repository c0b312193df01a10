import { awsService, linkRoleOf, SECOND, useKeyVia } from "moorline";

export const mq = awsService({
  name: "mq",
  sdk: () => import("@aws-sdk/client-mq"),
  lag: 10 * SECOND,
  partialItems: true,
  errors: { absent: ["NotFoundException"], transient: [/_IN_PROGRESS/], terminal: ["BadRequestException"] },
  tags: { add: "createTags", remove: "deleteTags" },
  permissions: {
    implied: [
      linkRoleOf(["mq"], "The first RabbitMQ broker makes Amazon MQ's role"),
      useKeyVia("mq", "Amazon MQ encrypts a broker's storage", ["kms:CreateGrant", "kms:DescribeKey"]),
    ],
    leftOut:
      "A broker needs the rights to describe its VPC, and to create and delete network interfaces and VPC endpoints. Its logs need logs:CreateLogGroup",
  },
});
