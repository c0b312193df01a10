import { type AwsObservedState, asList, type Json, type StateTable, sameJson, USES_KEY, uses } from "moorline";

export const KEY = { dependsOn: USES_KEY };
export const ROLE = { namesPrincipal: true };
export const SECRETS = { sensitive: true };
/** An endpoint cannot start another instance of a model that has been deleted. */
export const USES_MODEL = { dependsOn: uses("sagemaker", "Model") };

/** Of a domain, a user profile or a space. */
export const STUDIO_STATE: StateTable<{ Status?: string; FailureReason?: string }> = {
  at: "Status",
  reason: "FailureReason",
  ready: ["InService"],
  failed: ["Failed", "Update_Failed", "Delete_Failed"],
  deleting: ["Deleting"],
};

/** The names of the jobs that other parts of SageMaker start. */
export const JOB_OWNERS = {
  "SageMaker Pipelines": /^pipelines-[a-z0-9]{12}-/,
  "SageMaker Model Monitor": /^model-(quality-)?monitoring-\d{12}-/,
  "SageMaker's hyperparameter tuning": /-\d{3}-[0-9a-f]{8}$/,
};

interface NamedId<Key extends string> {
  key: Key[];
  fromStatus(from: { arn?: string; spec: Partial<Record<Key, string>> }): Record<Key, string> | undefined;
}

/** An id whose members end the ARN. An ARN may have a name in lower case, so the spec gives its spelling. */
export function named<Key extends string>(...key: Key[]): NamedId<Key> {
  return {
    key,
    fromStatus({ arn, spec }) {
      if (!arn) return undefined;
      const entries = key.map((member, index) => {
        const inArn = arn.split("/").at(index - key.length);
        return [member, spec[member]?.toLowerCase() === inArn ? spec[member] : inArn];
      });
      return Object.fromEntries(entries);
    },
  };
}

/** A job is busy until it ends. Its record then stays, since it alone says how the job's output was made. */
export function jobState(
  status = "",
  reason?: string,
): Pick<AwsObservedState<object, object>, "state" | "note" | "undeletable"> {
  const note = reason || `The job is ${status}`;
  const undeletable = "The job has ended, and SageMaker keeps its record";
  if (["Completed", "Succeeded"].includes(status)) return { undeletable };
  if (["Stopped", "CompletedWithFailures"].includes(status)) return { note, undeletable };
  if (["Failed", "DeleteFailed"].includes(status)) return { state: "failed", note, undeletable };
  return { state: ["Stopping", "Deleting"].includes(status) ? "deleting" : "busy", note };
}

/** For a list to which SageMaker adds items. */
export const including = {
  satisfiedBy: (declared: Json, observed: Json): boolean =>
    asList(declared).every((item) => asList(observed).some((other) => sameJson(item, other))),
};
