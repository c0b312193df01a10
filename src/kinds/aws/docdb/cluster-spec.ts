import type { CreateDBClusterMessage, DBCluster } from "@aws-sdk/client-docdb";
import { aliasResolved, ignoreCase, keyMeaning, type RulesOf } from "moorline";
import { engineRules } from "./engine.ts";

export interface Spec extends CreateDBClusterMessage {
  /** The name or ARN of a snapshot to create the cluster from. */
  SnapshotIdentifier?: string;
  /** The region that `preSignedURL` was signed in. */
  SourceRegion?: string;
  /** The region of the cluster, which must be that of this object. */
  DestinationRegion?: string;
}

export const fields: RulesOf<Spec> = {
  // DocumentDB adds zones until there are three.
  AvailabilityZones: {
    unordered: true,
    matches: (declared, observed) => declared.every((zone) => observed.includes(zone)),
  },
  DBClusterIdentifier: { normalize: ignoreCase },
  DBClusterParameterGroupName: {
    from: "DBClusterParameterGroup",
    normalize: ignoreCase,
    ignoreWhen: (...specs) =>
      specs.every((spec) => spec.DBClusterParameterGroupName?.startsWith("default."))
        ? "each version has its own default"
        : undefined,
  },
  DBSubnetGroupName: { from: "DBSubnetGroup", normalize: ignoreCase },
  DeletionProtection: { default: false, deletionProtection: true, protects: true },
  DestinationRegion: { writeOnly: "request-only" },
  EnableCloudwatchLogsExports: { from: "EnabledCloudwatchLogsExports", unordered: true },
  Engine: engineRules,
  EngineVersion: {
    matches: isVersion,
    ignoreWhen: ({ EngineVersion: desired = "" }, { EngineVersion: observed = "" }) =>
      desired && observed.localeCompare(desired, "en", { numeric: true }) > 0
        ? `the cluster has version ${observed}, and DocumentDB does not downgrade`
        : undefined,
  },
  GlobalClusterIdentifier: { writeOnly: "request-only" },
  KmsKeyId: {
    normalize: keyMeaning,
    ignoreWhen: (desired, observed) => aliasResolved(desired.KmsKeyId, observed.KmsKeyId),
  },
  // Turning this off deletes the secret and stops its rotation. A declared password asks for exactly that.
  ManageMasterUserPassword: { default: false, protects: (_live, declared) => !declared.masterUserPassword },
  MasterUserPassword: {
    sentAfterCreate: (spec) => Boolean(spec.snapshotIdentifier),
    ignoreWhen: (desired) => (desired.ManageMasterUserPassword ? "DocumentDB manages the password" : undefined),
  },
  MasterUserSecretKmsKeyId: {
    from: "MasterUserSecret.KmsKeyId",
    normalize: keyMeaning,
    ignoreWhen: (desired, observed) =>
      desired.ManageMasterUserPassword
        ? aliasResolved(desired.MasterUserSecretKmsKeyId, observed.MasterUserSecretKmsKeyId)
        : "DocumentDB does not manage the password",
  },
  NetworkType: { default: "IPV4" },
  PreferredMaintenanceWindow: { normalize: ignoreCase },
  PreSignedUrl: { writeOnly: "request-only" },
  SnapshotIdentifier: { writeOnly: "request-only" },
  SourceRegion: { writeOnly: "request-only" },
  StorageEncrypted: { default: false },
  VpcSecurityGroupIds: {
    unordered: true,
    ignoreWhen: (desired) => (desired.VpcSecurityGroupIds?.length ? undefined : "a cluster needs a security group"),
  },
};

/** DocumentDB completes a version such as 5.0. */
export function isVersion(declared: string, observed: string): boolean {
  return `${observed}.`.startsWith(`${declared}.`);
}

/** The fields that a reply has in another form. */
export function specOf({ MasterUserSecret, StorageType, VpcSecurityGroups = [] }: DBCluster): Partial<Spec> {
  const staying = VpcSecurityGroups.filter(({ Status }) => !Status?.includes("remov"));
  return {
    ManageMasterUserPassword: MasterUserSecret !== undefined,
    // DocumentDB does not show the standard type.
    StorageType: StorageType || "standard",
    VpcSecurityGroupIds: staying.flatMap((group) => group.VpcSecurityGroupId ?? []),
  };
}
