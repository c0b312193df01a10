import { awsService, linkRoleOf, passRoleTo, SECOND, useKeyVia } from "moorline";

export const efs = awsService({
  name: "efs",
  actionPrefix: "elasticfilesystem",
  sdk: () => import("@aws-sdk/client-efs"),
  lag: 10 * SECOND,
  errors: { terminal: ["BadRequest", "InvalidPolicyException", "UnsupportedAvailabilityZone"] },
  tags: { idAs: "ResourceId", add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      passRoleTo("elasticfilesystem"),
      linkRoleOf(["elasticfilesystem", "backup"], "Replication and automatic backups make their services' roles"),
      useKeyVia("elasticfilesystem", "A file system may be encrypted with a customer's key", [
        "kms:CreateGrant",
        "kms:Decrypt",
        "kms:DescribeKey",
        "kms:GenerateDataKeyWithoutPlaintext",
      ]),
      {
        name: "NetworkRead",
        actions: ["ec2:DescribeNetworkInterfaceAttribute", "ec2:DescribeNetworkInterfaces", "ec2:DescribeSubnets"],
        reason: "EFS reads a mount target's network interface in its caller's name",
        forReads: true,
      },
      {
        name: "Network",
        actions: ["ec2:CreateNetworkInterface", "ec2:DeleteNetworkInterface", "ec2:ModifyNetworkInterfaceAttribute"],
        reason: "EFS writes a mount target's network interface in its caller's name",
      },
    ],
  },
});

export const LIFE_CYCLE = {
  at: "LifeCycleState" as const,
  ready: ["available"],
  failed: ["error"],
  deleting: ["deleting"],
  gone: ["deleted"],
};

export const FILE_SYSTEMS = {
  op: "describeFileSystems",
  at: "FileSystems",
  name: "FileSystemId",
  as: "FileSystemId",
} as const;
