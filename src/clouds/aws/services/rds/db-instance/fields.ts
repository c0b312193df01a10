import { aliasResolved, keyMeaning } from "../../../keys.ts";
import type { MemberRules, RulesOf } from "../../../kind.ts";
import { referenceTo } from "../../../references.ts";
import { differenceOf } from "../../../sets.ts";
import { lowerCase } from "../common.ts";
import { engineVersionRules } from "../engine-version.ts";
import { backupWindowRules, maintenanceWindowRules } from "../windows.ts";
import type { Spec, Status } from "./spec.ts";
import { storageRules } from "./storage.ts";

const NO_INSIGHTS = "Performance Insights is off";

/** The default group has the engine's version in its name, so an upgrade replaces it. */
function groupRules(name: "DBParameterGroupName" | "OptionGroupName"): MemberRules<string, Spec> {
  return {
    normalize: lowerCase,
    overruled: (...specs) =>
      specs.every((spec) => /^default[.:]/.test(spec[name] ?? "")) ? "each version has its own default" : undefined,
  };
}

/** They choose the create call, and steer it. */
const originRules: RulesOf<Spec> = {
  DBClusterSnapshotIdentifier: { callOption: true },
  DBSnapshotIdentifier: { callOption: true },
  DestinationRegion: { callOption: true },
  PreSignedUrl: { callOption: true },
  SourceDBInstanceIdentifier: { callOption: true },
  SourceRegion: { callOption: true },
  TdeCredentialPassword: { callOption: true },
  UseDefaultProcessorFeatures: { callOption: true },
};

const fixedRules: RulesOf<Spec> = {
  AvailabilityZone: { frozen: true, overruled: () => "RDS has put the database in another zone, as a failover does" },
  BackupTarget: { immutable: true, default: "region" },
  CharacterSetName: { immutable: true },
  CustomIamInstanceProfile: { immutable: true },
  DBClusterIdentifier: { immutable: true, normalize: lowerCase },
  DBInstanceIdentifier: { immutable: true, normalize: lowerCase, description: "The name of the instance." },
  // Oracle's is kept in upper case.
  DBName: { immutable: true, normalize: lowerCase, description: "The database to create, or Oracle's system id." },
  Engine: { immutable: true, normalize: lowerCase },
  KmsKeyId: {
    immutable: true,
    normalize: keyMeaning,
    reference: referenceTo("keyArn", "kmsKeyRef"),
    overruled: (desired, observed) => aliasResolved(desired.KmsKeyId, observed.KmsKeyId),
  },
  MasterUsername: { immutable: true },
  NcharCharacterSetName: { immutable: true },
  StorageEncrypted: { immutable: true, default: false },
  Timezone: { immutable: true },
};

export const credentialRules: RulesOf<Spec> = {
  ManageMasterUserPassword: { default: false },
  MasterUserPassword: {
    secret: true,
    // A restored database starts with the snapshot's.
    sentAfterCreate: (spec) => Boolean(spec.dbSnapshotIdentifier || spec.dbClusterSnapshotIdentifier),
    overruled: (desired) => (desired.ManageMasterUserPassword ? "RDS manages the password" : undefined),
  },
  MasterUserSecretKmsKeyId: {
    normalize: keyMeaning,
    reference: referenceTo("keyArn", "masterUserSecretKMSKeyRef"),
    overruled: (desired, observed) =>
      desired.ManageMasterUserPassword
        ? aliasResolved(desired.MasterUserSecretKmsKeyId, observed.MasterUserSecretKmsKeyId)
        : "RDS does not manage the password",
  },
};

/** What has no default here is left as it is when it is removed: RDS's own depends on the engine, or would cost data. */
export const settingRules: RulesOf<Spec> = {
  ...storageRules,
  AutoMinorVersionUpgrade: { default: true },
  BackupRetentionPeriod: {},
  CACertificateIdentifier: {},
  CopyTagsToSnapshot: { default: false },
  DatabaseInsightsMode: { default: "standard" },
  DBInstanceClass: {},
  DBParameterGroupName: {
    ...groupRules("DBParameterGroupName"),
    reference: referenceTo("dbParameterGroupName", "dbParameterGroupRef"),
  },
  DBSubnetGroupName: { normalize: lowerCase, reference: referenceTo("dbSubnetGroupName", "dbSubnetGroupRef") },
  Domain: { default: "" },
  DomainIAMRoleName: { overruled: (desired) => (desired.Domain ? undefined : "the database is in no domain") },
  EnableCloudwatchLogsExports: { unordered: true },
  EnableCustomerOwnedIp: { default: false },
  EnableIAMDatabaseAuthentication: { default: false },
  EnablePerformanceInsights: { name: "performanceInsightsEnabled", default: false },
  EngineVersion: engineVersionRules,
  LicenseModel: {},
  MonitoringInterval: { default: 0 },
  MonitoringRoleArn: {
    namesPrincipal: true,
    reference: referenceTo("roleArn", "monitoringRoleRef"),
    overruled: (desired) => (desired.MonitoringInterval ? undefined : "Enhanced Monitoring is off"),
  },
  MultiAZ: { default: false },
  NetworkType: { default: "IPV4" },
  OptionGroupName: groupRules("OptionGroupName"),
  PerformanceInsightsKMSKeyId: {
    normalize: keyMeaning,
    reference: referenceTo("keyArn", "performanceInsightsKMSKeyRef"),
    overruled: (desired, observed) =>
      desired.EnablePerformanceInsights
        ? aliasResolved(desired.PerformanceInsightsKMSKeyId, observed.PerformanceInsightsKMSKeyId)
        : NO_INSIGHTS,
  },
  PerformanceInsightsRetentionPeriod: {
    overruled: (desired) => (desired.EnablePerformanceInsights ? undefined : NO_INSIGHTS),
  },
  Port: {},
  PreferredBackupWindow: backupWindowRules,
  PreferredMaintenanceWindow: maintenanceWindowRules,
  ProcessorFeatures: {
    unordered: true,
    satisfied: (declared, observed) => declared.length > 0 && differenceOf(declared, observed).added.length === 0,
  },
  PromotionTier: {
    default: 1,
    overruled: (desired) => (desired.DBClusterIdentifier ? undefined : "the instance is in no cluster"),
  },
  PubliclyAccessible: { default: false },
  ReplicaMode: {
    overruled: (_desired, observed) => (observed.ReplicaMode ? undefined : "the instance is no replica that has modes"),
  },
  TdeCredentialArn: {},
  VpcSecurityGroupIds: {
    unordered: true,
    reference: referenceTo("securityGroupId", "vpcSecurityGroupRefs"),
    overruled: (desired) => (desired.VpcSecurityGroupIds?.length ? undefined : "a database needs a security group"),
  },
};

export const fields: RulesOf<Spec> = {
  ...originRules,
  ...fixedRules,
  ...credentialRules,
  ...settingRules,
  DeletionProtection: { default: false, guardsDeletion: true },
};

export const statusFields: RulesOf<Status> = {
  CertificateDetails: { members: { CAIdentifier: { name: "cAIdentifier" } } },
  DomainMemberships: { omit: ["AuthSecretArn", "DnsIps", "OU"], members: { FQDN: { name: "fQDN" } } },
  PendingModifiedValues: {
    omit: [
      "AdditionalStorageVolumes",
      "DBCapacityReservationIdentifier",
      "DedicatedLogVolume",
      "Engine",
      "MultiTenant",
    ],
  },
};
