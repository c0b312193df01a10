/* What the calls that create and change a domain are sent. Pure. */

import type { EBSOptions, UpdateDomainConfigRequest } from "@aws-sdk/client-opensearch";
import { type AwsChange, getPath, type JsonObject, mapValues, withPath } from "moorline";
import { placementOf } from "../vpc.ts";
import { pathsUnder, type Spec, SWITCHES } from "./spec.ts";

type Config = Partial<UpdateDomainConfigRequest>;

/** SAML needs the domain's endpoint, so an update sends it. */
export function createRequestOf(spec: Spec): Partial<Spec> {
  const { AdvancedSecurityOptions: security, LogPublishingOptions: logs } = spec;
  return withoutUnused({
    ...spec,
    AccessPolicies: spec.AccessPolicies || undefined,
    AdvancedSecurityOptions: security && { ...security, SAMLOptions: undefined },
    LogPublishingOptions: logs && logsOf(logs),
  });
}

export function configOf(change: AwsChange<Spec>): Config {
  const { changed, observed } = change;
  const { ClusterConfig, EBSOptions, LogPublishingOptions, VPCOptions } = changed;
  return withoutUnused({
    ...changed,
    ClusterConfig: ClusterConfig && clusterOf(change),
    // An instance type is checked against the storage, so the two go together.
    EBSOptions: (ClusterConfig ?? EBSOptions) && storageOf(change),
    LogPublishingOptions: LogPublishingOptions && logsOf(LogPublishingOptions, observed.LogPublishingOptions),
    VPCOptions: VPCOptions && placementOf(VPCOptions, observed.VPCOptions),
  });
}

/** Turning Auto-Tune off keeps the settings that it has made, since a rollback would need a schedule. */
export function autoTuneOf({ whole: { AutoTuneOptions: wanted = {} } }: AwsChange<Spec>): Config {
  const MaintenanceSchedules = wanted.UseOffPeakWindow ? [] : wanted.MaintenanceSchedules;
  const RollbackOnDisable = wanted.DesiredState === "DISABLED" ? "NO_ROLLBACK" : undefined;
  return { AutoTuneOptions: { ...wanted, MaintenanceSchedules, RollbackOnDisable } };
}

function withoutUnused<Request extends object>(request: Request): Request {
  const off = Object.keys(SWITCHES).filter((path) => getPath(request as JsonObject, path) === false);
  return off
    .flatMap(pathsUnder)
    .reduce((rest, path) => withPath(rest, path, undefined), request as JsonObject) as Request;
}

/** Elasticsearch before 7.9 refuses the options of cold storage, even those that it shows. */
function clusterOf({ whole: { ClusterConfig: wanted = {} }, observed }: AwsChange<Spec>): Config["ClusterConfig"] {
  const isUsed = wanted.ColdStorageOptions?.Enabled || observed.ClusterConfig?.ColdStorageOptions?.Enabled;
  return { ...wanted, ColdStorageOptions: isUsed ? wanted.ColdStorageOptions : undefined };
}

/** The live speeds may not suit another type, and only some types take speeds at all. */
function storageOf({ whole: { EBSOptions: wanted }, declared, observed }: AwsChange<Spec>): EBSOptions | undefined {
  const { VolumeType = "" } = wanted ?? {};
  const speeds = VolumeType === observed.EBSOptions?.VolumeType ? wanted : declared.EBSOptions;
  const Iops = ["gp3", "io1"].includes(VolumeType) ? speeds?.Iops : undefined;
  return wanted && { ...wanted, Iops, Throughput: VolumeType === "gp3" ? speeds?.Throughput : undefined };
}

/** A log that a write lacks stays on, so each is turned off by name. */
function logsOf(
  wanted: Spec["LogPublishingOptions"] = {},
  live: Spec["LogPublishingOptions"] = {},
): Spec["LogPublishingOptions"] {
  return {
    ...mapValues(live, (log) => ({ ...log, Enabled: false })),
    ...mapValues(wanted, (log) => ({ ...log, Enabled: log.Enabled ?? true })),
  };
}
