import type { ModifyDBClusterMessage, RDS } from "@aws-sdk/client-rds";
import { Terminal } from "../../../../../engine/errors.ts";
import { arnIn } from "../../../arn.ts";
import type { Aws, AwsChange, AwsPart } from "../../../kind.ts";
import { upgradeTo } from "../engine-version.ts";
import { logExportChange } from "../pending.ts";
import type { Id, Spec } from "./spec.ts";

type Modification = Omit<ModifyDBClusterMessage, "DBClusterIdentifier">;
type Part = AwsPart<RDS, Spec, Id>;

function modify({ client }: Aws<RDS>, id: Id, modification: Modification): Promise<unknown> {
  return client.modifyDBCluster({ ...modification, DBClusterIdentifier: id.dbClusterIdentifier });
}

/** A part of its own, so that it waits for no Secret or reference, and no other field's refusal holds it up. */
const protection: Part = {
  owns: ["DeletionProtection"],
  write: (aws, id, { changed }) => modify(aws, id, changed),
};

const dataApi: Part = {
  owns: ["EnableHttpEndpoint"],
  write(aws, id, { changed, observed }) {
    if (observed.EngineMode === "serverless") return modify(aws, id, changed);
    const request = { ResourceArn: arnIn(aws, "rds", `cluster:${id.dbClusterIdentifier}`) };
    return changed.EnableHttpEndpoint
      ? aws.client.enableHttpEndpoint(request)
      : aws.client.disableHttpEndpoint(request);
  },
};

const settings: Part = {
  owns: [
    "AllocatedStorage",
    "AutoMinorVersionUpgrade",
    "BacktrackWindow",
    "BackupRetentionPeriod",
    "CopyTagsToSnapshot",
    "DatabaseInsightsMode",
    "DBClusterInstanceClass",
    "DBClusterParameterGroupName",
    "DBSubnetGroupName",
    "Domain",
    "DomainIAMRoleName",
    "EnableCloudwatchLogsExports",
    "EnableGlobalWriteForwarding",
    "EnableIAMDatabaseAuthentication",
    "EnablePerformanceInsights",
    "EngineMode",
    "EngineVersion",
    "Iops",
    "ManageMasterUserPassword",
    "MasterUserPassword",
    "MasterUserSecretKmsKeyId",
    "MonitoringInterval",
    "MonitoringRoleArn",
    "NetworkType",
    "PerformanceInsightsKMSKeyId",
    "PerformanceInsightsRetentionPeriod",
    "Port",
    "PreferredBackupWindow",
    "PreferredMaintenanceWindow",
    "ScalingConfiguration",
    "ServerlessV2ScalingConfiguration",
    "StorageType",
    "VpcSecurityGroupIds",
  ],
  write: (aws, id, change) => modify(aws, id, modificationOf(change)),
};

export const parts: Part[] = [protection, dataApi, settings];

/** What differs, and what RDS demands beside it. */
function modificationOf(change: AwsChange<Spec>): Modification {
  const { changed, observed } = change;
  return {
    ...changed,
    ...upgradeTo(changed.EngineVersion),
    ...Object.assign(
      {},
      ...[domain, insights, monitoring, move, password, scaling, storage].map((each) => each(change)),
    ),
    AllowEngineModeChange: changed.EngineMode ? true : undefined,
    CloudwatchLogsExportConfiguration: logExportChange(
      changed.EnableCloudwatchLogsExports,
      observed.EnableCloudwatchLogsExports,
    ),
    // It also sets off whatever is queued for the maintenance window, and a password changes at once without it.
    ApplyImmediately: Object.keys(changed).some((name) => name !== "MasterUserPassword"),
  };
}

function touches(changed: Partial<Spec>, ...names: (keyof Spec)[]): boolean {
  return names.some((name) => name in changed);
}

function domain({ changed, whole: { Domain, DomainIAMRoleName } }: AwsChange<Spec>): Modification {
  if (!touches(changed, "Domain", "DomainIAMRoleName")) return {};
  return Domain ? { Domain, DomainIAMRoleName } : { Domain: "none" };
}

function insights({ changed, whole, declared }: AwsChange<Spec>): Modification {
  const details = [
    "DatabaseInsightsMode",
    "PerformanceInsightsKMSKeyId",
    "PerformanceInsightsRetentionPeriod",
  ] as const;
  if (!touches(changed, "EnablePerformanceInsights", ...details)) return {};
  if (!whole.EnablePerformanceInsights) return { EnablePerformanceInsights: false };
  return {
    EnablePerformanceInsights: true,
    PerformanceInsightsKMSKeyId: declared.PerformanceInsightsKMSKeyId,
    PerformanceInsightsRetentionPeriod: whole.PerformanceInsightsRetentionPeriod,
  };
}

function monitoring({ changed, whole: { MonitoringInterval, MonitoringRoleArn } }: AwsChange<Spec>): Modification {
  const applies = MonitoringInterval && touches(changed, "MonitoringInterval", "MonitoringRoleArn");
  return applies ? { MonitoringInterval, MonitoringRoleArn } : {};
}

/** A move to another subnet group resets these two, unless it repeats them. */
function move({ changed, whole, observed }: AwsChange<Spec>): Modification {
  if (!changed.DBSubnetGroupName) return {};
  const VpcSecurityGroupIds = changed.VpcSecurityGroupIds ?? observed.VpcSecurityGroupIds;
  return { NetworkType: whole.NetworkType, VpcSecurityGroupIds };
}

function password({
  changed,
  declared: { MasterUserPassword, MasterUserSecretKmsKeyId },
}: AwsChange<Spec>): Modification {
  if (changed.ManageMasterUserPassword === undefined) return {};
  if (changed.ManageMasterUserPassword) return { MasterUserSecretKmsKeyId };
  if (MasterUserPassword) return { MasterUserPassword };
  throw new Terminal(
    "RDS stops managing the password only if it is given one. Set spec.masterUserPassword, or spec.manageMasterUserPassword to true",
  );
}

/** RDS refuses a time to pause beside a capacity at which the cluster cannot. */
function scaling({ changed: { ServerlessV2ScalingConfiguration: wanted } }: AwsChange<Spec>): Modification {
  return wanted?.MinCapacity
    ? { ServerlessV2ScalingConfiguration: { ...wanted, SecondsUntilAutoPause: undefined } }
    : {};
}

/** Provisioned IOPS are checked against the size, so the two go together. */
function storage({ changed, whole, observed }: AwsChange<Spec>): Modification {
  const isProvisioned = changed.Iops !== undefined || whole.StorageType?.startsWith("io");
  if (!isProvisioned || !touches(changed, "AllocatedStorage", "Iops", "StorageType")) return {};
  return { AllocatedStorage: changed.AllocatedStorage ?? observed.AllocatedStorage, Iops: whole.Iops };
}
