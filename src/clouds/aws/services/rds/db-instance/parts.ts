import type { ModifyDBInstanceMessage, RDS } from "@aws-sdk/client-rds";
import { CloudError, Unavailable } from "../../../../../engine/errors.ts";
import { updatableIn } from "../../../attributes.ts";
import type { AwsChange, AwsPart } from "../../../kind.ts";
import { upgradeTo } from "../engine-version.ts";
import { logExportChange } from "../pending.ts";
import { credentialRules, settingRules } from "./fields.ts";
import type { Id, Spec } from "./spec.ts";
import { storageToModify } from "./storage.ts";

type Modification = Partial<ModifyDBInstanceMessage>;

/**
 * The settings go in one call, since a new version may need a new class and new groups with it. The rest are apart:
 * a missing Secret must not hold up a deletion, nor a refused setting a new password.
 */
export const parts: AwsPart<RDS, Spec, Id>[] = [
  modifying(["DeletionProtection"], ({ changed }) => changed),
  modifying(updatableIn(credentialRules), credentialsOf),
  modifying(updatableIn(settingRules), settingsOf),
];

function modifying(
  owns: (keyof Spec)[],
  modificationOf: (change: AwsChange<Spec>) => Modification,
): AwsPart<RDS, Spec, Id> {
  return {
    owns,
    write: ({ client }, id, change) => client.modifyDBInstance({ ...modificationOf(change), ...id }).catch(postpone),
  };
}

/** After a change of storage, RDS refuses the next for some hours, with the code of bad input. */
function postpone(error: unknown): never {
  const passes = error instanceof CloudError && /can't currently modify/i.test(error.message);
  throw passes ? new Unavailable(error.message, "CloudBusy") : error;
}

/** A password takes effect at once without `ApplyImmediately`, which would also set off whatever is queued. */
function credentialsOf({ changed, declared }: AwsChange<Spec>): Modification {
  const { ManageMasterUserPassword } = changed;
  if (ManageMasterUserPassword === undefined) return changed;
  const { MasterUserSecretKmsKeyId, MasterUserPassword } = declared;
  const keeper = ManageMasterUserPassword ? { MasterUserSecretKmsKeyId } : { MasterUserPassword };
  return { ManageMasterUserPassword, ...keeper, ApplyImmediately: true };
}

function settingsOf(change: AwsChange<Spec>): Modification {
  const { changed, whole, observed } = change;
  const usesDefaultProcessor = changed.ProcessorFeatures?.length === 0;
  return {
    ...changed,
    ...companionsOf(change),
    ...storageToModify(changed, whole, observed),
    ...upgradeTo(changed.EngineVersion),
    ...(changed.Domain === "" && { Domain: "none", DomainIAMRoleName: undefined }),
    ...(usesDefaultProcessor && { ProcessorFeatures: undefined, UseDefaultProcessorFeatures: true }),
    CloudwatchLogsExportConfiguration: logExportChange(
      changed.EnableCloudwatchLogsExports,
      observed.EnableCloudwatchLogsExports,
    ),
    DBPortNumber: changed.Port,
    ApplyImmediately: true,
  };
}

/** RDS takes the fields of each group only together. The first switches the feature on. */
const GROUPS: [keyof Spec, ...(keyof Spec)[]][] = [
  ["MonitoringInterval", "MonitoringRoleArn"],
  ["EnablePerformanceInsights", "PerformanceInsightsRetentionPeriod", "DatabaseInsightsMode"],
  ["EnablePerformanceInsights", "PerformanceInsightsKMSKeyId"],
  ["Domain", "DomainIAMRoleName"],
  ["TdeCredentialArn", "TdeCredentialPassword"],
];

function companionsOf({ changed, whole, declared, observed }: AwsChange<Spec>): Partial<Spec> {
  const values = { ...whole, TdeCredentialPassword: declared.TdeCredentialPassword };
  const names = GROUPS.filter((group) => whole[group[0]] && group.some((name) => name in changed)).flat();
  const own = names.filter((name) => name !== "DatabaseInsightsMode" || !observed.DBClusterIdentifier);
  return Object.fromEntries(own.map((name) => [name, values[name]]));
}
