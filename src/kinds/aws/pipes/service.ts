import { awsService, passRoleTo, SECOND } from "moorline";

export const pipes = awsService({
  name: "pipes",
  sdk: () => import("@aws-sdk/client-pipes"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: { absent: ["NotFoundException"] },
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [passRoleTo("pipes")],
    leftOut: "A pipe that is encrypted with a KMS key needs kms:Decrypt, kms:DescribeKey and kms:GenerateDataKey on it",
  },
});
