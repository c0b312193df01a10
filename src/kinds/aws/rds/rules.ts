import type { CreateDBClusterMessage, CreateDBInstanceMessage, DBCluster } from "@aws-sdk/client-rds";
import { aliasResolved, ignoreCase, keyMeaning, type MemberRules, needs, type RulesOf, USES_KEY } from "moorline";
import { engineVersionRules } from "./engine-version.ts";

/** The fields that an instance and a cluster both have, with one meaning. */
export type Database = Partial<
  Pick<CreateDBClusterMessage, keyof CreateDBClusterMessage & keyof CreateDBInstanceMessage>
>;

const needsInsights = needs("EnablePerformanceInsights", "Performance Insights is off");

function keyRules(
  name: "KmsKeyId" | "MasterUserSecretKmsKeyId" | "PerformanceInsightsKMSKeyId",
  unused?: (desired: Partial<Database>) => string | undefined,
): MemberRules<string, Database> {
  return {
    normalize: keyMeaning,
    ignoreWhen: (desired, observed) => unused?.(desired) ?? aliasResolved(desired[name], observed[name]),
  };
}

/** The default group has the engine's version in its name, so an upgrade replaces it. */
export function groupRules<Name extends string>(name: Name): MemberRules<string, { [Key in Name]?: string }> {
  return {
    normalize: ignoreCase,
    ignoreWhen: (...specs) =>
      specs.every((spec) => /^default[.:]/.test(spec[name] ?? "")) ? "each version has its own default" : undefined,
  };
}

export function storageHasGrown(
  { AllocatedStorage: desired = 0 }: Partial<Database>,
  { AllocatedStorage: size = 0 }: Partial<Database>,
): string | undefined {
  return size > desired ? `the storage has grown to ${size} GiB, and cannot shrink` : undefined;
}

export const engineRules: MemberRules<string, object> = {
  normalize: ignoreCase,
};

/** The fields that the update group for settings does not write. */
export const commonRules: RulesOf<Database> = {
  DeletionProtection: { default: false, deletionProtection: true, protects: true },
  Engine: engineRules,
  KmsKeyId: keyRules("KmsKeyId"),
  StorageEncrypted: { default: false },
};

/** `sources` are the manifest's fields that make the create a restore, which starts with its source's password. */
export function credentialRules(...sources: string[]): RulesOf<Database> {
  return {
    // Turning this off deletes the secret and stops its rotation. A declared password asks for exactly that.
    ManageMasterUserPassword: { default: false, protects: (_live, declared) => !declared.masterUserPassword },
    MasterUserPassword: {
      sentAfterCreate: (spec) => sources.some((source) => spec[source]),
      ignoreWhen: (desired) => (desired.ManageMasterUserPassword ? "RDS manages the password" : undefined),
    },
    MasterUserSecretKmsKeyId: keyRules(
      "MasterUserSecretKmsKeyId",
      needs("ManageMasterUserPassword", "RDS does not manage the password"),
    ),
  };
}

/** A field without a default is left as it is when removed: RDS's default depends on the engine, or would cost data. */
export const commonSettingRules: RulesOf<Database> = {
  AutoMinorVersionUpgrade: { default: true },
  BackupRetentionPeriod: {},
  CopyTagsToSnapshot: { default: false },
  DatabaseInsightsMode: { default: "standard" },
  DBSubnetGroupName: { normalize: ignoreCase },
  Domain: { default: "" },
  DomainIAMRoleName: { namesPrincipal: true, ignoreWhen: needs("Domain", "the database is in no domain") },
  EnableCloudwatchLogsExports: { unordered: true },
  EnableIAMDatabaseAuthentication: { default: false },
  // Turning Performance Insights off deletes its history.
  EnablePerformanceInsights: { default: false, protects: true },
  EngineVersion: engineVersionRules,
  MonitoringInterval: { default: 0 },
  MonitoringRoleArn: { namesPrincipal: true, ignoreWhen: needs("MonitoringInterval", "Enhanced Monitoring is off") },
  NetworkType: { default: "IPV4" },
  PerformanceInsightsKMSKeyId: keyRules("PerformanceInsightsKMSKeyId", needsInsights),
  PerformanceInsightsRetentionPeriod: { ignoreWhen: needsInsights },
  PreferredBackupWindow: { description: "The daily time for automated backups, in UTC, as in 01:00-02:00." },
  PreferredMaintenanceWindow: {
    description: "The weekly time for maintenance, in UTC, as in mon:03:00-mon:04:00.",
    normalize: ignoreCase,
  },
  VpcSecurityGroupIds: {
    unordered: true,
    ignoreWhen: (desired) => (desired.VpcSecurityGroupIds?.length ? undefined : "a database needs a security group"),
  },
};

export const commonStatusRules: RulesOf<Pick<DBCluster, "ActivityStreamKmsKeyId" | "MasterUserSecret">> = {
  ActivityStreamKmsKeyId: { dependsOn: USES_KEY },
  MasterUserSecret: { members: { KmsKeyId: { dependsOn: USES_KEY } } },
};
