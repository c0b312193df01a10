import type { CloudTrail, CreateTrailRequest, Trail } from "@aws-sdk/client-cloudtrail";
import {
  type Aws,
  type AwsChange,
  aliasResolved,
  arnIn,
  keyMeaning,
  nameMatching,
  paginate,
  STORES_WITH_KEY,
  uses,
} from "moorline";
import { cloudtrail, tagsAt } from "./service.ts";

const NOT_LOGGING = "The trail is not logging. Start it with aws cloudtrail start-logging";

export default cloudtrail.resource<CreateTrailRequest, Trail, "Name">("Trail", {
  description: "A trail of AWS CloudTrail, which delivers an account's events to a bucket.",
  id: { key: "Name", aroundNameInArn: /^trail\// },
  arn: arnOf,
  fields: {
    Name: { immutable: true },
    CloudWatchLogsLogGroupArn: {
      default: "",
      protects: true,
      dependsOn: uses("cloudwatchlogs", "LogGroup", nameMatching(/^log-group:([^:]+)/)),
    },
    CloudWatchLogsRoleArn: { default: "", protects: true, namesPrincipal: true },
    EnableLogFileValidation: { default: false, protects: true },
    IncludeGlobalServiceEvents: { default: true },
    IsMultiRegionTrail: { default: false, protects: true },
    IsOrganizationTrail: { default: false, protects: true },
    KmsKeyId: {
      default: "",
      protects: true,
      dependsOn: STORES_WITH_KEY,
      normalize: keyMeaning,
      ignoreWhen: (desired, observed) => aliasResolved(desired.KmsKeyId, observed.KmsKeyId),
    },
    S3BucketName: { dependsOn: uses("s3", "Bucket") },
    // The bucket's policy and whatever reads the logs name the prefix.
    S3KeyPrefix: { default: "", protects: true },
    // The topic is given by name or by ARN, and may be shown by name.
    SnsTopicName: {
      default: "",
      protects: true,
      matches: (declared, live) => declared === live || declared.endsWith(`:${live}`),
    },
  },

  create: {
    op: "createTrail",
    omitEmpty: ["CloudWatchLogsLogGroupArn", "CloudWatchLogsRoleArn", "KmsKeyId", "SnsTopicName"],
  },
  async read(aws, id) {
    const arn = arnOf(aws, id);
    const { Trail: trail } = await aws.client.getTrail(id);
    // A trail of another region or of the organization shows here too.
    if (trail?.TrailARN !== arn) return undefined;
    const { IsLogging } = await aws.client.getTrailStatus(id);
    const spec = { ...trail, EnableLogFileValidation: trail.LogFileValidationEnabled };
    return { arn, spec, status: trail, note: IsLogging ? undefined : NOT_LOGGING };
  },
  update: [{ op: "updateTrail", fields: "others", input: logGroupInput }],
  delete: "deleteTrail",
  async *list(aws) {
    for await (const { Name = "", TrailARN } of paginate(aws.client, "listTrails", {}, "Trails")) {
      const managedBy = Name.startsWith("aws-controltower-") ? "Control Tower" : undefined;
      if (TrailARN === arnOf(aws, { Name })) yield { fields: { name: Name }, managedBy };
    }
  },
  tags: tagsAt(arnOf),
});

function arnOf(aws: Aws<CloudTrail>, { Name }: { Name: string }): string {
  return arnIn(aws, "cloudtrail", `trail/${Name}`);
}

/** CloudTrail takes the log group and its role only together, so an undeclared role goes with the group. */
function logGroupInput({ changed, declared, whole }: AwsChange<CreateTrailRequest>): object {
  const { CloudWatchLogsLogGroupArn } = whole;
  const CloudWatchLogsRoleArn =
    CloudWatchLogsLogGroupArn === "" ? (declared.CloudWatchLogsRoleArn ?? "") : whole.CloudWatchLogsRoleArn;
  const isChanged = "CloudWatchLogsLogGroupArn" in changed || "CloudWatchLogsRoleArn" in changed;
  return isChanged ? { CloudWatchLogsLogGroupArn, CloudWatchLogsRoleArn } : {};
}
