import { asJsonObject, asoKinds, type FieldFacts, getPath, type JsonObject, nonEmptyString } from "moorline";

/** The protection states that do not change by themselves. */
const SETTLED = [
  "ProtectionConfigured",
  "ConfiguringProtectionFailed",
  "Invalid",
  "NotProtected",
  "SoftDeleted",
  "ProtectionStopped",
  "BackupSchedulesSuspended",
  "RetentionSchedulesSuspended",
];

export default asoKinds("dataprotection", {
  BackupVault: {
    lasting: true,
    // It reaches what it backs up with its identity.
    fields: { "identity.type": { protects: true } },
  },
  BackupVaultsBackupInstance: {
    lasting: true,
    fields: {
      ...filledIn("properties.dataSourceInfo"),
      ...filledIn("properties.dataSourceSetInfo"),
      "properties.datasourceAuthCredentials.secretStoreBasedAuthCredentials.secretStoreResource.value": {
        sensitive: true,
      },
    },
    whyUnusable,
    whyFailed,
    repair: async (api, instance) =>
      (await api.post({ ...instance, path: `${instance.path}/sync` }, { syncType: "Default" })).pending,
  },
});

function protectionOf(reply: JsonObject): JsonObject {
  return asJsonObject(getPath(reply, "properties.protectionStatus"));
}

function whyUnusable(reply: JsonObject): string | undefined {
  const status = nonEmptyString(protectionOf(reply).status);
  return status === undefined || SETTLED.includes(status) ? undefined : `The protection is in the state ${status}`;
}

/** A user error, such as a missing role, stays after its cause has gone, until the instance is synced. */
function whyFailed(reply: JsonObject): string | undefined {
  const { status, errorDetails } = protectionOf(reply);
  const { code } = asJsonObject(errorDetails);
  return status === "ProtectionError" && String(code).includes("UserError")
    ? `The protection has failed: ${code}`
    : undefined;
}

/** Azure fills in the name of a data source if it is empty. */
function filledIn(source: string): FieldFacts {
  const path = `${source}.resourceName`;
  return { [path]: { ignoreWhen: (desired) => (getPath(desired, path) === "" ? "Azure fills it in" : undefined) } };
}
