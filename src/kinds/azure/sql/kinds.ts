import {
  type ArmRules,
  type ArmUpdate,
  arm,
  asList,
  asoKinds,
  type FieldFacts,
  getPath,
  isEmpty,
  type JsonObject,
  type KindFacts,
} from "moorline";
import { completeSku, POOL_REFERENCE, skuFields } from "./sku.ts";

const {
  CREATE_ONLY,
  each,
  exceptBuiltIn,
  FIXED,
  hasValue,
  isChanged,
  leftOutWith,
  OFF,
  ON,
  PROTECTS,
  RESETS,
  UNSHOWN,
  withoutProperties,
  WORD,
} = arm;

const ASSESSMENT: KindFacts = {
  fields: {
    "recurringScans.emailSubscriptionAdmins": ON,
    storageContainerPath: { normalize: (url) => String(url).replace(/\/$/, "") },
  },
};

/** Azure shows an empty list as `[""]`. */
const NAMES: ArmRules = { ...RESETS, normalize: (names) => asList(names).filter(Boolean).map(String).sort() };

const ALERT_POLICY: KindFacts = {
  fields: each(["disabledAlerts", "emailAddresses"], NAMES),
  writable: (reply) => {
    const members = ["disabledAlerts", "emailAddresses", "storageAccountAccessKey", "storageEndpoint"];
    return withoutProperties(reply, ...members.filter((name) => isEmpty(getPath(reply, `properties.${name}`))));
  },
};

const SOURCES = [
  "createMode",
  "longTermRetentionBackupResourceReference",
  "recoverableDatabaseReference",
  "recoveryServicesRecoveryPointReference",
  "restorableDroppedDatabaseReference",
  "restorePointInTime",
  "sampleName",
  "sourceDatabaseDeletionDate",
  "sourceDatabaseReference",
  "sourceResourceReference",
];

const databaseFields: FieldFacts = {
  ...skuFields,
  ...each(SOURCES, CREATE_ONLY),
  ...each(["catalogCollation", "collation"], WORD),
  ...each(["freeLimitExhaustionBehavior", "preferredEnclaveType", "secondaryType", "useFreeLimit"], PROTECTS),
  ...each(["manualCutover", "performCutover"], UNSHOWN),
  elasticPoolReference: POOL_REFERENCE,
  isLedgerOn: { ...OFF, ...FIXED },
};

export default asoKinds("sql", {
  Server: {
    lasting: true,
    fields: { createMode: CREATE_ONLY, restrictOutboundNetworkAccess: { ...WORD, default: "Disabled" } },
    // Azure shows -1 for a retention that is not set, and refuses that value.
    writable: (reply) =>
      getPath(reply, "properties.retentionDays") === -1 ? withoutProperties(reply, "retentionDays") : reply,
    completeUpdate: withChangedAdministrators,
    errors: { terminal: ["PasswordNotComplex"] },
  },
  ServersAdministrator: { fields: { sid: PROTECTS } },
  ServersDatabase: {
    lasting: true,
    fields: databaseFields,
    completeUpdate: completeSku,
    importing: exceptBuiltIn("master"),
  },
  ServersDatabasesBackupLongTermRetentionPolicy: {
    // The week chooses the backup that is kept for years. Azure shows 0 while there is none, and takes 1 to 52.
    fields: { weekOfYear: { ...PROTECTS, leftOutWhen: (_declared, { weekOfYear }) => weekOfYear === 0 } },
  },
  ServersDatabasesBackupShortTermRetentionPolicy: { fields: { retentionDays: { default: 7 } } },
  ServersDatabasesSecurityAlertPolicy: ALERT_POLICY,
  ServersDatabasesVulnerabilityAssessment: ASSESSMENT,
  ServersElasticPool: { fields: { ...skuFields, preferredEnclaveType: PROTECTS }, completeUpdate: completeSku },
  ServersFailoverGroup: {
    fields: {
      "readWriteEndpoint.failoverWithDataLossGracePeriodMinutes": leftOutWith(
        "readWriteEndpoint.failoverPolicy",
        "Manual",
      ),
      secondaryType: PROTECTS,
    },
  },
  ServersFirewallRule: { fields: each(["endIpAddress", "startIpAddress"], PROTECTS) },
  ServersIPV6FirewallRule: { fields: each(["endIPv6Address", "startIPv6Address"], PROTECTS) },
  ServersKey: { fields: { uri: PROTECTS } },
  ServersSecurityAlertPolicy: ALERT_POLICY,
  ServersVulnerabilityAssessment: { ...ASSESSMENT, errors: { transient: ["VulnerabilityAssessmentADSIsDisabled"] } },
});

/** Azure may refuse an update that repeats the Entra administrator, or the password of a server that takes none. */
function withChangedAdministrators(body: JsonObject, update: ArmUpdate): JsonObject {
  const takesNoPassword = hasValue(update.reply, "properties.administrators.azureADOnlyAuthentication", true);
  const members = ["administrators", ...(takesNoPassword ? ["administratorLoginPassword"] : [])];
  return withoutProperties(body, ...members.filter((name) => !isChanged(update, name)));
}
