import type { CreateActivityInput, DescribeActivityOutput, SFN } from "@aws-sdk/client-sfn";
import { type Aws, needed, quote, resourceIn, Terminal, USES_KEY } from "moorline";
import { sfn } from "./service.ts";

export default sfn.resource<CreateActivityInput, DescribeActivityOutput, "name">("Activity", {
  description: "An activity of AWS Step Functions: a queue of tasks that your own workers poll.",
  id: { key: "name", fromAdoption: (aws, { arn }) => idOf(aws, needed(arn, "arn")) },
  arn: "activity:{name}",
  address: (_aws, _id, activityArn) => ({ activityArn }),
  createIsUpsert: true,
  errors: { absent: ["ActivityDoesNotExist"] },
  statusCopies: { kmsKeyId: { from: "encryptionConfiguration.kmsKeyId", dependsOn: USES_KEY } },

  create: { op: "createActivity", uid: "creationDate" },
  read: { op: "describeActivity", uid: "creationDate" },
  delete: "deleteActivity",
  list: { op: "listActivities", at: "activities", id: "activityArn" },
});

function idOf(aws: Aws<SFN>, arn: string): { name: string } {
  const name = /^activity:([^:]+)$/.exec(resourceIn(aws, "states", arn))?.[1];
  if (name) return { name };
  throw new Terminal(`${quote(arn)} is not the ARN of an activity. End it in :activity:NAME`);
}
