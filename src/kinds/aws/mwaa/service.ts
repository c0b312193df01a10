import { awsService, linkRoleOf, passRoleTo, SECOND, useKeyVia } from "moorline";

export const mwaa = awsService({
  name: "mwaa",
  actionPrefix: "airflow",
  sdk: () => import("@aws-sdk/client-mwaa"),
  lag: 10 * SECOND,
  modelOnly: true,
  errors: {
    absent: ["ResourceNotFoundException"],
    transient: [/^ValidationException: Environments? with \w+ status/],
  },
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      passRoleTo("airflow"),
      linkRoleOf(["airflow"], "The first environment makes the linked role"),
      useKeyVia("airflow", "An environment gets grants of its key", ["kms:CreateGrant", "kms:DescribeKey"]),
    ],
    leftOut:
      "MWAA checks and prepares an environment's bucket and network as its caller. That needs s3:GetEncryptionConfiguration and the reads of the bucket and its public access block, ec2:CreateVpcEndpoint, ec2:CreateNetworkInterface, and the descriptions of the VPC, its subnets, route tables and security groups.",
  },
});
