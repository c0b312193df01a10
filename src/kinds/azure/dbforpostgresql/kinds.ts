import { arm, asoKinds, getPath, type JsonObject } from "moorline";

const {
  CHANGED_SETTINGS,
  CREATE_ONLY,
  each,
  exceptBuiltIn,
  FLEXIBLE_SERVER,
  hasValue,
  PROTECTS,
  SERVER_PARAMETER,
  WORD,
} = arm;

const READY = { at: "state", states: ["Ready", "Succeeded", "Failed", "Canceled"] };

/** By performance tier, the size in GiB of the largest disk that may have it. */
const LARGEST_SIZES: Record<string, number> = {
  P4: 32,
  P6: 64,
  P10: 128,
  P15: 256,
  P20: 512,
  P30: 1024,
  P40: 2048,
  P50: 4096,
  P60: 8192,
  P70: 16_384,
};

export default asoKinds("dbforpostgresql", {
  FlexibleServer: {
    writableIn: READY,
    lasting: true,
    fields: {
      ...FLEXIBLE_SERVER,
      ...each(["pointInTimeUTC", "sourceServerResourceReference"], CREATE_ONLY),
      createMode: {
        ...CREATE_ONLY,
        ignoreWhen: (desired, observed) =>
          hasValue(desired, "createMode", "Update") ? undefined : CREATE_ONLY.ignoreWhen?.(desired, observed),
      },
      // The performance tier decides it, on the types of disk that have one.
      "storage.iops": { leftOutWhen: (_declared, observed) => Boolean(getPath(observed, "storage.tier")) },
      "storage.tier": { leftOutWhen: outgrowsTier },
    },
    exports: { secrets: { fullyQualifiedDomainName: "fullyQualifiedDomainName" } },
  },
  FlexibleServersBackup: { lasting: true },
  FlexibleServersConfiguration: { ...SERVER_PARAMETER, importing: CHANGED_SETTINGS },
  FlexibleServersDatabase: {
    lasting: true,
    ownerWritableIn: READY,
    fields: { charset: WORD, collation: WORD },
    importing: exceptBuiltIn("postgres", "azure_sys", "azure_maintenance"),
  },
  FlexibleServersFirewallRule: { ownerWritableIn: READY },
  FlexibleServersVirtualEndpoint: { fields: each(["endpointType", "members"], PROTECTS) },
});

/** Whether the declared size needs a higher performance tier than the disk has. */
function outgrowsTier(declared: JsonObject, observed: JsonObject): boolean {
  const largest = LARGEST_SIZES[String(getPath(observed, "storage.tier"))];
  return Number(getPath(declared, "storage.storageSizeGB")) > (largest ?? Number.POSITIVE_INFINITY);
}
