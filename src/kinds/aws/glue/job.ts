import type { Glue, Job, JobUpdate } from "@aws-sdk/client-glue";
import { type Aws, asJsonObject, formatArn, isEmpty, itemsKeyedBy, type Json, withUnknownMembers } from "moorline";
import { glue } from "./service.ts";
import type { Spec } from "./spec.ts";

const ARGUMENTS = {
  sensitive: (values: Json) => Object.keys(asJsonObject(values)).some((name) => /password|secret|token/i.test(name)),
};

const NOT_IN_UPDATE = ["Name", "Tags", "CreatedOn", "LastModifiedOn", "ProfileName", "AutoUpgradeMetadata"];

export default glue.resource<Spec, Job, "Name">("Job", {
  description: "The definition of an AWS Glue job.",
  id: "Name",
  arn: arnOf,
  address: (_aws, { Name }) => ({ JobName: Name }),
  // Deleting a job deletes its bookmarks, so that its successor processes all data again.
  lasting: true,
  createIsUpsert: true,
  fields: {
    Name: { immutable: true },
    CodeGenConfigurationNodes: { protects: true },
    "Connections.Connections": { unordered: false },
    DefaultArguments: ARGUMENTS,
    Description: { default: "" },
    JobRunQueuingEnabled: { default: false },
    MaxCapacity: { ignoreWhen: ({ WorkerType }) => WorkerType && "Glue derives it from the workers" },
    MaxRetries: { default: 0 },
    NonOverridableArguments: { ...ARGUMENTS, protects: true },
    Role: { namesPrincipal: true },
    SecurityConfiguration: { default: "", protects: true },
    "SourceControlDetails.AuthToken": { sensitive: true },
  },
  tags: {
    list: { op: "getTags", at: "Tags" },
    add: (aws, id, TagsToAdd) => aws.client.tagResource({ ResourceArn: arnOf(aws, id), TagsToAdd }),
    remove: (aws, id, TagsToRemove) => aws.client.untagResource({ ResourceArn: arnOf(aws, id), TagsToRemove }),
  },

  create: { op: "createJob", omitEmpty: ["SecurityConfiguration"], input: (spec) => capacityOf(spec, spec) },
  read: { op: "getJob", at: "Job", uid: "CreatedOn" },
  update: [
    {
      fields: "others",
      async write({ client }, { Name: JobName }, { whole, declared, observed }) {
        const { Job: live } = await client.getJob({ JobName });
        const job = withUnknownMembers(whole, observed, live, itemsKeyedBy("Name"));
        const members = Object.entries({ ...job, ...capacityOf(job, declared) });
        const JobUpdate = Object.fromEntries(
          members.filter(([name, value]) => !NOT_IN_UPDATE.includes(name) && !isEmpty(value as Json)),
        );
        return client.updateJob({ JobName, JobUpdate });
      },
    },
  ],
  delete: "deleteJob",
  list: { op: "listJobs", at: "JobNames" },
});

function arnOf(aws: Aws<Glue>, { Name }: { Name: string }): string {
  return formatArn({ ...aws, service: "glue", resource: `job/${Name}` });
}

/** Glue shows a job's capacity in three ways, and takes only one. */
function capacityOf({ WorkerType }: JobUpdate, declared: JobUpdate): JobUpdate {
  const byWorkers = declared.WorkerType !== undefined || (WorkerType && declared.MaxCapacity === undefined);
  const unused = byWorkers ? { MaxCapacity: undefined } : { WorkerType: undefined, NumberOfWorkers: undefined };
  return { AllocatedCapacity: undefined, ...unused };
}
