import type { DBInstance } from "@aws-sdk/client-rds";
import type { AwsReading } from "../../../kind.ts";
import { fromTagList } from "../../../tags.ts";
import { stateOf } from "../common.ts";
import { withPending } from "../pending.ts";
import { inheritedBy } from "./inherited.ts";
import type { Spec, Status } from "./spec.ts";

export function readingOf(instance: DBInstance): AwsReading<Spec, Status> {
  const { DBInstanceArn, DBInstanceStatus, DBClusterIdentifier, PendingModifiedValues = {}, TagList } = instance;
  const isQueued = Object.keys(PendingModifiedValues).length > 0;
  return {
    arn: DBInstanceArn,
    spec: withPending(specOf(instance), PendingModifiedValues),
    status: instance,
    tags: fromTagList(TagList),
    overruled: inheritedBy(Boolean(DBClusterIdentifier), isReplica(instance)),
    note: isQueued ? "RDS has yet to make the changes in status.pendingModifiedValues" : undefined,
    ...stateOf(DBInstanceStatus),
  };
}

/** It is one no longer once it has been promoted, whatever it was created as. */
export function isReplica(instance: DBInstance): boolean {
  return Boolean(instance.ReadReplicaSourceDBInstanceIdentifier || instance.ReadReplicaSourceDBClusterIdentifier);
}

function specOf(instance: DBInstance): Partial<Spec> {
  const [domain] = staying(instance.DomainMemberships);
  return {
    ...instance,
    DBParameterGroupName: instance.DBParameterGroups?.[0]?.DBParameterGroupName,
    DBSubnetGroupName: instance.DBSubnetGroup?.DBSubnetGroupName,
    Domain: domain?.Domain,
    DomainIAMRoleName: domain?.IAMRoleName,
    EnableCloudwatchLogsExports: instance.EnabledCloudwatchLogsExports,
    EnableCustomerOwnedIp: instance.CustomerOwnedIpEnabled,
    EnableIAMDatabaseAuthentication: instance.IAMDatabaseAuthenticationEnabled,
    EnablePerformanceInsights: instance.PerformanceInsightsEnabled,
    ManageMasterUserPassword: instance.MasterUserSecret !== undefined,
    MasterUserSecretKmsKeyId: instance.MasterUserSecret?.KmsKeyId,
    OptionGroupName: staying(instance.OptionGroupMemberships)[0]?.OptionGroupName,
    Port: instance.Endpoint?.Port,
    VpcSecurityGroupIds: staying(instance.VpcSecurityGroups).flatMap((group) => group.VpcSecurityGroupId ?? []),
  };
}

/** RDS lists a membership until it has ended it: as removing, pending-removal, and the like. */
function staying<Membership extends { Status?: string }>(memberships: Membership[] = []): Membership[] {
  return memberships.filter(({ Status = "" }) => !Status.includes("remov"));
}
