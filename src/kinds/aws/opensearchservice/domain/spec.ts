import type { CreateDomainRequest, LogPublishingOption } from "@aws-sdk/client-opensearch";
import type { Json, MemberRules, RulesOf } from "moorline";
import {
  aliasResolved,
  asJsonObject,
  filterEntries,
  getPath,
  type JsonObject,
  keyMeaning,
  mapValues,
  resourcePolicy,
  USES_KEY,
} from "moorline";
import { vpcRules } from "../vpc.ts";

export interface Spec extends CreateDomainRequest {
  /** The logs that are published to CloudWatch Logs, by their type, such as `AUDIT_LOGS`. */
  LogPublishingOptions?: Record<string, LogPublishingOption>;
}

export type Id = { DomainName: string };

/** By the path of each switch, its siblings that the service refuses or hides while it is off. */
export const SWITCHES: Record<string, string[]> = {
  "AdvancedSecurityOptions.JWTOptions.Enabled": ["PublicKey", "RolesKey", "SubjectKey"],
  "AdvancedSecurityOptions.SAMLOptions.Enabled": ["Idp", "RolesKey", "SessionTimeoutMinutes", "SubjectKey"],
  "ClusterConfig.DedicatedMasterEnabled": ["DedicatedMasterCount", "DedicatedMasterType"],
  "ClusterConfig.WarmEnabled": ["WarmCount", "WarmType"],
  "ClusterConfig.ZoneAwarenessEnabled": ["ZoneAwarenessConfig"],
  "CognitoOptions.Enabled": ["IdentityPoolId", "RoleArn", "UserPoolId"],
  "DomainEndpointOptions.CustomEndpointEnabled": ["CustomEndpoint", "CustomEndpointCertificateArn"],
  "EBSOptions.EBSEnabled": ["Iops", "Throughput", "VolumeSize", "VolumeType"],
};

/** The leaves of those siblings that are objects. */
const LEAVES: Record<string, string[]> = {
  Idp: ["Idp.EntityId", "Idp.MetadataContent"],
  ZoneAwarenessConfig: ["ZoneAwarenessConfig.AvailabilityZoneCount"],
};

/** Turning one of these off drops nodes, data or a way to sign in. A reply may omit one that is off. */
const guard = { default: false, protects: true };

const setAfterCreate = { writeOnly: true, sentAfterCreate: (): boolean => true };

export const fields: RulesOf<Spec> = {
  ...Object.fromEntries(Object.keys(SWITCHES).flatMap(rulesUnder)),
  AccessPolicies: resourcePolicy,
  // The service adds options of its own, and keeps those that a write lacks.
  AdvancedOptions: {
    matches: (declared, observed) => Object.entries(declared).every(([name, value]) => observed[name] === value),
  },
  "AdvancedSecurityOptions.AnonymousAuthEnabled": { default: false },
  "AdvancedSecurityOptions.Enabled": guard,
  "AdvancedSecurityOptions.InternalUserDatabaseEnabled": guard,
  "AdvancedSecurityOptions.MasterUserOptions.MasterUserARN": { writeOnly: true, namesPrincipal: true },
  "AdvancedSecurityOptions.MasterUserOptions.MasterUserName": { writeOnly: true },
  "AdvancedSecurityOptions.SAMLOptions.MasterBackendRole": setAfterCreate,
  "AdvancedSecurityOptions.SAMLOptions.MasterUserName": setAfterCreate,
  "AutoTuneOptions.MaintenanceSchedules": {
    ignoreWhen: ({ AutoTuneOptions }) =>
      AutoTuneOptions?.UseOffPeakWindow ? "Auto-Tune uses the off-peak window" : undefined,
  },
  "AutoTuneOptions.UseOffPeakWindow": { default: false },
  "ClusterConfig.ColdStorageOptions.Enabled": guard,
  "ClusterConfig.MultiAZWithStandbyEnabled": guard,
  "DomainEndpointOptions.EnforceHTTPS": guard,
  "EncryptionAtRestOptions.Enabled": guard,
  "EncryptionAtRestOptions.KmsKeyId": {
    dependsOn: USES_KEY,
    normalize: keyMeaning,
    ignoreWhen: (desired, observed) =>
      aliasResolved(desired.EncryptionAtRestOptions?.KmsKeyId, observed.EncryptionAtRestOptions?.KmsKeyId),
  },
  LogPublishingOptions: {
    normalize: publishedLogs,
    protectedEntries: { AUDIT_LOGS: { protects: true, loweredBy: "it with enabled: false" } },
  },
  "NodeToNodeEncryptionOptions.Enabled": guard,
  "SoftwareUpdateOptions.AutoSoftwareUpdateEnabled": { default: false },
  VPCOptions: vpcRules,
};

/** The paths of the members that depend on a switch. */
export function pathsUnder(path: string): string[] {
  return (SWITCHES[path] ?? []).map((name) => path.replace(/\w+$/, name));
}

function rulesUnder(path: string): [string, MemberRules<Record<string, unknown>, Spec>][] {
  const ignoreWhen = (desired: Partial<Spec>): string | undefined =>
    getPath(desired as JsonObject, path) === false ? "the feature is off" : undefined;
  const leaves = (SWITCHES[path] ?? []).flatMap((name) => LEAVES[name] ?? name);
  return [[path, guard], ...leaves.map((leaf): [string, object] => [path.replace(/\w+$/, leaf), { ignoreWhen }])];
}

/** The log group of each log that is on. One that is off stays in replies, and a group's ARN may end in `:*`. */
function publishedLogs(logs: Json): Json {
  const published = filterEntries(asJsonObject(logs), (_type, log) => asJsonObject(log).enabled !== false);
  return mapValues(published, (log) => String(asJsonObject(log).cloudWatchLogsLogGroupARN).replace(/:\*$/, ""));
}
