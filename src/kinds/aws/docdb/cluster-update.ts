import type { DocDB } from "@aws-sdk/client-docdb";
import type { Aws, AwsChange, AwsUpdate, StringMap } from "moorline";
import { differenceOf, MINUTE, OperationFailed, systemClock, Terminal, unlessEmpty, writeResult } from "moorline";
import { isVersion, type Spec } from "./cluster-spec.ts";
import { stateOf } from "./engine.ts";

type Id = { DBClusterIdentifier: string };

/** How long a database may stay available before a change that it has accepted begins. */
export const MAX_START = 5 * MINUTE;

/** Protection and credentials are apart: a missing Secret must not hold up a deletion, nor a refused setting a new password. */
export const updateGroups: AwsUpdate<DocDB, Spec, Id>[] = [
  { op: "modifyDBCluster", fields: ["DeletionProtection"] },
  {
    op: "modifyDBCluster",
    fields: ["ManageMasterUserPassword", "MasterUserPassword", "MasterUserSecretKmsKeyId"],
    // A new password would otherwise wait for the maintenance window.
    with: { ApplyImmediately: true },
    input: credentialsOf,
  },
  {
    fields: [
      "BackupRetentionPeriod",
      "DBClusterParameterGroupName",
      "EnableCloudwatchLogsExports",
      "EngineVersion",
      "NetworkType",
      "Port",
      "PreferredBackupWindow",
      "PreferredMaintenanceWindow",
      "ServerlessV2ScalingConfiguration",
      "StorageType",
      "VpcSecurityGroupIds",
    ],
    blocks: true,
    write: writeSettings,
  },
];

function credentialsOf({ changed: { ManageMasterUserPassword: manages }, declared }: AwsChange<Spec>): object {
  if (manages === undefined) return {};
  const { MasterUserPassword, MasterUserSecretKmsKeyId } = declared;
  if (manages) return { MasterUserPassword: undefined, MasterUserSecretKmsKeyId };
  if (MasterUserPassword) return { MasterUserPassword };
  throw new Terminal(
    "DocumentDB stops managing the password only if it is given one. Set spec.masterUserPassword, or spec.manageMasterUserPassword to true",
  );
}

async function writeSettings({ client }: Aws<DocDB>, id: Id, { changed, observed }: AwsChange<Spec>): Promise<unknown> {
  const { EnableCloudwatchLogsExports: logs, ...settings } = changed;
  const version = settings.EngineVersion;
  const { added, removed } = differenceOf(logs, observed.EnableCloudwatchLogsExports);
  await client.modifyDBCluster({
    ...settings,
    ...id,
    CloudwatchLogsExportConfiguration: logs && {
      EnableLogTypes: unlessEmpty(added),
      DisableLogTypes: unlessEmpty(removed),
    },
    // A new major version in the spec is the user's consent to the upgrade.
    AllowMajorVersionUpgrade: version ? true : undefined,
    ApplyImmediately: true,
  });
  const until = new Date(systemClock.now() + MAX_START).toISOString();
  return version && writeResult({ operation: { update: { name: id.DBClusterIdentifier, version, until } } });
}

/** DocumentDB shows a failed upgrade only by coming back with the old version. Sending it again would repeat the outage. */
export async function isUpgrading(client: DocDB, { name, version = "", until = "" }: StringMap): Promise<boolean> {
  const { DBClusters = [] } = await client.describeDBClusters({ DBClusterIdentifier: name });
  const { EngineVersion = "", Status = "deleting" } = DBClusters[0] ?? {};
  if (isVersion(version, EngineVersion) || Status === "deleting" || Status === "stopped") return false;
  if (stateOf(Status).state === "busy" || Status === "backing-up" || systemClock.now() < Date.parse(until)) return true;
  throw new OperationFailed({
    code: "UpgradeFailed",
    message: `DocumentDB accepted the upgrade to ${version}, but the cluster still has ${EngineVersion}. Its events say why`,
    refused: true,
  });
}
