import { awsService, linkRoleOf, MINUTE, passRoleTo } from "moorline";

export const ec2 = awsService({
  name: "ec2",
  sdk: () => import("@aws-sdk/client-ec2"),
  sharesHandlers: true,
  // Reads are eventually consistent, most of all just after a create.
  lag: MINUTE,
  createLag: 5 * MINUTE,
  errors: {
    // A route or an association may name an internet gateway whose attachment does not show yet.
    ambiguous: [/^InvalidParameterValue: .*network gateway \S+ belong to different networks/],
    terminal: ["InvalidParameter", "InvalidParameterCombination", "InvalidParameterValue", "MissingParameter"],
  },
  permissions: {
    implied: [
      passRoleTo("ec2", "vpc-flow-logs"),
      linkRoleOf(
        ["spot", "transitgateway"],
        "An account's first Spot Instance and first attachment each make a service-linked role",
      ),
      {
        name: "LogDelivery",
        actions: ["logs:CreateLogDelivery", "logs:DeleteLogDelivery"],
        reason: "A flow log to S3 or Firehose is delivered by CloudWatch Logs",
      },
    ],
    leftOut:
      "An interface endpoint with private DNS also needs route53:AssociateVPCWithHostedZone, and an endpoint or a service across regions vpce:AllowMultiRegion. An instance whose volumes have your own key needs kms:CreateGrant, kms:Decrypt, kms:GenerateDataKeyWithoutPlaintext and kms:ReEncrypt* on it",
  },
});
