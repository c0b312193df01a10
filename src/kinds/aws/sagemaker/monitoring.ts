import { KEY, ROLE, SECRETS } from "./rules.ts";

export const DEFINITION_READ = { arn: "JobDefinitionArn", uid: "CreationTime" } as const;
export const DEFINITION_LIST = { at: "JobDefinitionSummaries", id: "MonitoringJobDefinitionName" } as const;

/** The rules of a monitoring job definition, whose members start with its type. */
export function definitionRules(type: string): Record<`${string}.${string}` | "RoleArn", object> {
  return {
    [`${type}AppSpecification.Environment`]: SECRETS,
    [`${type}JobOutputConfig.KmsKeyId`]: KEY,
    "JobResources.ClusterConfig.VolumeKmsKeyId": KEY,
    RoleArn: ROLE,
  };
}
