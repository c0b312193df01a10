import type { CloudwatchLogsExportConfiguration, PendingCloudwatchLogsExports } from "@aws-sdk/client-rds";
import { differenceOf } from "../../sets.ts";

/** What an instance's and a cluster's `PendingModifiedValues` name otherwise than a spec. */
interface Queued {
  IAMDatabaseAuthenticationEnabled?: boolean;
  PendingCloudwatchLogsExports?: PendingCloudwatchLogsExports;
}

/** The spec as it will be once RDS has made the changes that it has queued, so that none is sent again. */
export function withPending<Spec extends { EnableCloudwatchLogsExports?: string[] }>(
  spec: Spec,
  pending: Queued = {},
): Spec {
  const { LogTypesToEnable = [], LogTypesToDisable = [] } = pending.PendingCloudwatchLogsExports ?? {};
  const logs = new Set([...(spec.EnableCloudwatchLogsExports ?? []), ...LogTypesToEnable]);
  const queued = {
    ...pending,
    EnableIAMDatabaseAuthentication: pending.IAMDatabaseAuthenticationEnabled,
    EnableCloudwatchLogsExports: [...logs].filter((log) => !LogTypesToDisable.includes(log)),
    // The database answers to its present name until it is renamed.
    DBInstanceIdentifier: undefined,
    DBClusterIdentifier: undefined,
  };
  return { ...spec, ...Object.fromEntries(Object.entries(queued).filter(([, value]) => value !== undefined)) };
}

/** A modify call takes the logs to add and to remove. Nothing, if the logs are not among the changes. */
export function logExportChange(
  wanted: string[] | undefined,
  present: string[] | undefined,
): CloudwatchLogsExportConfiguration | undefined {
  if (wanted === undefined) return undefined;
  const { added, removed } = differenceOf(wanted, present);
  return {
    EnableLogTypes: added.length > 0 ? added : undefined,
    DisableLogTypes: removed.length > 0 ? removed : undefined,
  };
}
