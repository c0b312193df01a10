import type { JobUpdate, UpdateJobRequest } from "@aws-sdk/client-glue";
import { Refusal, type ServiceDescription } from "../description.ts";

const KEPT = ["Name", "Arn", "CreatedOn"];

/** Refuses two ways to state the capacity, and gives the one that Glue derives. */
function capacityOf({ WorkerType, NumberOfWorkers, MaxCapacity, AllocatedCapacity }: JobUpdate) {
  if ([WorkerType, MaxCapacity, AllocatedCapacity].filter((each) => each !== undefined).length > 1)
    throw new Refusal("InvalidInputException", "Set only one of Max Capacity, Allocated Capacity and Worker Type");
  const capacity = MaxCapacity ?? NumberOfWorkers ?? 10;
  return { MaxCapacity: capacity, AllocatedCapacity: Math.floor(capacity) };
}

function replace(item: object, { JobUpdate = {} }: UpdateJobRequest) {
  const resets = Object.keys(item).flatMap((name) => (KEPT.includes(name) ? [] : [[name, undefined]]));
  return { ...Object.fromEntries(resets), ...JobUpdate, ...capacityOf(JobUpdate) };
}

export default {
  errors: { absent: "EntityNotFoundException", exists: "IdempotentParameterMismatchException" },
  resources: {
    Job: {
      key: ["Name"],
      aliases: { JobName: "Name" },
      generated: { Arn: "arn:job/{Name}", CreatedOn: "{now}" },
      operations: { CreateJob: { verb: "create", store: capacityOf }, UpdateJob: { verb: "update", store: replace } },
    },
  },
} satisfies ServiceDescription;
