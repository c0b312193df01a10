import { type Aws, awsService, MINUTE, parseArn, passRoleTo, resourceIn } from "moorline";

export const cloudwatch = awsService({
  name: "cloudwatch",
  sdk: () => import("@aws-sdk/client-cloudwatch"),
  sharesHandlers: true,
  lag: MINUTE,
  // CloudWatch has changed its protocol, and an error can come under its name in either protocol.
  errors: {
    absent: ["DashboardNotFoundError", "ResourceNotFound", "ResourceNotFoundException"],
    terminal: [
      "DashboardInvalidInputError",
      "InvalidParameterCombination",
      "InvalidParameterCombinationException",
      "InvalidParameterInput",
      "InvalidParameterValue",
      "InvalidParameterValueException",
      "MissingParameter",
      "MissingRequiredParameterException",
    ],
  },
  tags: { list: { op: "listTagsForResource", at: "Tags" }, add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [passRoleTo("streams.metrics.cloudwatch")],
    leftOut:
      "The account's first alarm with an action on EC2 or Systems Manager needs iam:CreateServiceLinkedRole, and one that opens an incident needs ssm-incidents:StartIncident",
  },
});

/** The name that an adoption field gives, as it is or in an ARN whose resource starts with `prefix`. */
export function nameIn(aws: Aws<unknown>, prefix: string, nameOrArn: string): string {
  const resource = parseArn(nameOrArn) && resourceIn(aws, "cloudwatch", nameOrArn);
  return resource?.startsWith(prefix) ? resource.slice(prefix.length) : nameOrArn;
}
