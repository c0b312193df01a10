import { awsService, passRoleTo, SECOND, useKeyVia } from "moorline";

export const s3files = awsService({
  name: "s3files",
  sdk: () => import("@aws-sdk/client-s3files"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: { absent: ["ResourceNotFoundException"] },
  tags: { idAs: "resourceId", add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      passRoleTo("elasticfilesystem", "s3files"),
      useKeyVia("elasticfilesystem", "A file system may be encrypted with a customer's key", [
        "kms:CreateGrant",
        "kms:Decrypt",
        "kms:DescribeKey",
        "kms:GenerateDataKeyWithoutPlaintext",
      ]),
      {
        name: "NetworkRead",
        actions: ["ec2:DescribeNetworkInterfaceAttribute", "ec2:DescribeNetworkInterfaces", "ec2:DescribeSubnets"],
        reason: "A mount target's network interface is read in the caller's name",
        forReads: true,
      },
      {
        name: "Network",
        actions: ["ec2:CreateNetworkInterface", "ec2:DeleteNetworkInterface", "ec2:ModifyNetworkInterfaceAttribute"],
        reason: "A mount target's network interface is written in the caller's name",
      },
    ],
  },
});

export const LIFE_CYCLE = {
  at: "status" as const,
  ready: ["available"],
  failed: ["error"],
  deleting: ["deleting"],
  gone: ["deleted"],
};

export const IN_EACH_FILE_SYSTEM = {
  op: "listFileSystems",
  at: "fileSystems",
  name: "fileSystemId",
  as: "fileSystemId",
} as const;
