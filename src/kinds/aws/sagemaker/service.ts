import { awsService, passRoleTo, SECOND } from "moorline";

export const sagemaker = awsService({
  name: "sagemaker",
  sdk: () => import("@aws-sdk/client-sagemaker"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: {
    absent: ["ResourceNotFound"],
    transient: [
      // Another object may be about to create it.
      invalid("Could not find (model|endpoint)"),
      invalid(".*(in-progress|Unable to transition to)"),
      // Other objects may be about to delete them.
      invalid(".*(still contains|inference components? associated)"),
    ],
    ambiguous: [invalid("(Could not (assume|access)|No S3 objects found)")],
    final: ["UpdateFailed"],
  },
  tags: { list: { op: "listTags", at: "Tags" }, add: "addTags", remove: "deleteTags" },
  permissions: {
    implied: [passRoleTo("sagemaker")],
    leftOut:
      "kms:DescribeKey and kms:CreateGrant on a key; iam:CreateServiceLinkedRole for a first domain; ec2:Describe* for a VPC; what Service Catalog or CloudFormation needs for a project",
  },
});

/** SageMaker has one code for bad input, for passing obstacles and for many missing resources. */
export function invalid(messageStart: string): RegExp {
  return new RegExp(`^ValidationException: ${messageStart}`, "i");
}
