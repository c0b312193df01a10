import { aliasResolved, keyMeaning } from "../../../keys.ts";
import type { MemberRules, RulesOf } from "../../../kind.ts";
import { referenceTo } from "../../../references.ts";
import { lowerCase } from "../common.ts";
import { engineVersionRules } from "../engine-version.ts";
import { backupWindowRules, maintenanceWindowRules } from "../windows.ts";
import { isAurora, type Spec, type Status } from "./spec.ts";

function keyRules(
  name: "KmsKeyId" | "MasterUserSecretKmsKeyId" | "PerformanceInsightsKMSKeyId",
  reference: string,
  unused?: (desired: Partial<Spec>) => string | undefined,
): MemberRules<string, Spec> {
  return {
    normalize: keyMeaning,
    reference: referenceTo("keyArn", reference),
    overruled: (desired, observed) => unused?.(desired) ?? aliasResolved(desired[name], observed[name]),
  };
}

function withoutInsights({ EnablePerformanceInsights }: Partial<Spec>): string | undefined {
  return EnablePerformanceInsights ? undefined : "Performance Insights is off";
}

function storageOverruled(desired: Partial<Spec>, observed: Partial<Spec>): string | undefined {
  if (isAurora(observed)) return "Aurora sizes its storage by itself";
  const [wanted = 0, present = 0] = [desired.AllocatedStorage, observed.AllocatedStorage];
  return present > wanted ? `the cluster has ${present} GiB, and RDS does not shrink storage` : undefined;
}

export const fields: RulesOf<Spec> = {
  AllocatedStorage: { overruled: storageOverruled },
  AutoMinorVersionUpgrade: { default: true },
  AvailabilityZones: {
    immutable: true,
    unordered: true,
    // Aurora makes up the number to three.
    satisfied: (declared, observed) => declared.every((zone) => observed.includes(zone)),
  },
  BacktrackWindow: { default: 0 },
  BackupRetentionPeriod: { default: 1 },
  CharacterSetName: { immutable: true },
  CopyTagsToSnapshot: { default: false },
  DatabaseInsightsMode: { default: "standard" },
  DatabaseName: { immutable: true },
  DBClusterIdentifier: { immutable: true, normalize: lowerCase },
  DBClusterParameterGroupName: {
    normalize: lowerCase,
    reference: referenceTo("dbClusterParameterGroupName", "dbClusterParameterGroupRef"),
  },
  DBSubnetGroupName: { normalize: lowerCase, reference: referenceTo("dbSubnetGroupName", "dbSubnetGroupRef") },
  DBSystemId: { immutable: true },
  DeletionProtection: { default: false, guardsDeletion: true },
  DestinationRegion: { callOption: true },
  Domain: { default: "" },
  DomainIAMRoleName: {
    namesPrincipal: true,
    overruled: ({ Domain }) => (Domain ? undefined : "the cluster is in no domain"),
  },
  EnableCloudwatchLogsExports: { unordered: true },
  EnableGlobalWriteForwarding: { default: false },
  EnableHttpEndpoint: { default: false },
  EnableIAMDatabaseAuthentication: { default: false },
  EnablePerformanceInsights: { default: false },
  Engine: { immutable: true, normalize: lowerCase },
  EngineVersion: engineVersionRules,
  GlobalClusterIdentifier: { immutable: true, normalize: lowerCase },
  KmsKeyId: { ...keyRules("KmsKeyId", "kmsKeyRef"), immutable: true },
  ManageMasterUserPassword: { default: false },
  MasterUsername: { immutable: true },
  MasterUserPassword: {
    secret: true,
    overruled: ({ ManageMasterUserPassword }) =>
      ManageMasterUserPassword ? "RDS keeps the password in Secrets Manager" : undefined,
  },
  MasterUserSecretKmsKeyId: keyRules("MasterUserSecretKmsKeyId", "masterUserSecretKMSKeyRef", (desired) =>
    desired.ManageMasterUserPassword ? undefined : "RDS does not manage the password",
  ),
  MonitoringInterval: { default: 0 },
  MonitoringRoleArn: {
    namesPrincipal: true,
    reference: referenceTo("roleArn", "monitoringRoleRef"),
    overruled: ({ MonitoringInterval }) => (MonitoringInterval ? undefined : "Enhanced Monitoring is off"),
  },
  NetworkType: { default: "IPV4" },
  OptionGroupName: { overruled: () => "a cluster has the default option group, which cannot be changed" },
  PerformanceInsightsKMSKeyId: keyRules("PerformanceInsightsKMSKeyId", "performanceInsightsKMSKeyRef", withoutInsights),
  PerformanceInsightsRetentionPeriod: { overruled: withoutInsights },
  PreferredBackupWindow: backupWindowRules,
  PreferredMaintenanceWindow: maintenanceWindowRules,
  PreSignedUrl: { callOption: true, description: "A signed request that lets a replica be made from another region." },
  PubliclyAccessible: {
    default: false,
    immutable: true,
    overruled: (_desired, observed) => (isAurora(observed) ? "each instance of Aurora has its own setting" : undefined),
  },
  ReplicationSourceIdentifier: {
    immutable: true,
    overruled: (_desired, { GlobalClusterIdentifier }) =>
      GlobalClusterIdentifier ? "the global cluster decides which of its members is the source" : undefined,
  },
  RestoreToTime: { callOption: true },
  RestoreType: { callOption: true },
  ServerlessV2ScalingConfiguration: {
    members: {
      MaxCapacity: { fractional: true },
      MinCapacity: { fractional: true },
      SecondsUntilAutoPause: {
        overruled: ({ ServerlessV2ScalingConfiguration: scaling }) =>
          scaling?.MinCapacity ? "a cluster pauses only if its least capacity is 0" : undefined,
      },
    },
  },
  SnapshotIdentifier: { callOption: true },
  SourceDBClusterIdentifier: { callOption: true },
  SourceRegion: { callOption: true },
  StorageEncrypted: { default: false, immutable: true },
  UseLatestRestorableTime: { callOption: true },
  VpcSecurityGroupIds: {
    unordered: true,
    reference: referenceTo("securityGroupId", "vpcSecurityGroupRefs"),
    // A cluster cannot do without a group, so it keeps those that it has.
    satisfied: (declared) => declared.length === 0,
  },
};

export const statusFields: RulesOf<Status> = {
  DomainMemberships: { omit: ["AuthSecretArn", "DnsIps", "OU"], members: { FQDN: { name: "fQDN" } } },
  PendingModifiedValues: {
    omit: [
      "CertificateDetails",
      "InternetAccessGatewayEnabled",
      "RdsCustomClusterConfiguration",
      "StorageType",
      "VPCNetworkingEnabled",
    ],
  },
};
