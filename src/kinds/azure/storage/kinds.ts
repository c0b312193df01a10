import { arm, asoKinds, type FieldFacts, getPath, type KindFacts } from "moorline";
import { account, SINCE_2026 } from "./account.ts";

const { FIXED, OFF, OMITTED, PROTECTS, SAFEGUARD, WORD } = arm;

const STUDIED: KindFacts = { laterVersions: ["v20260601"], version: "v1api20230101", statesResets: true };

const CORS: FieldFacts = { "cors.corsRules.allowedHeaders.[]": WORD, "cors.corsRules.exposedHeaders.[]": WORD };
const METADATA: FieldFacts = { metadata: { compareAs: "labels" } };

/** Removing `days` leaves the live value, unless the spec turns the policy off. */
function retention(policy: string): FieldFacts {
  return {
    [`${policy}.enabled`]: SAFEGUARD,
    [`${policy}.days`]: {
      ...OMITTED,
      protects: (_live, declared) => getPath(declared, `${policy}.enabled`) !== false,
      loweredBy: `fewer days, or spec.${policy}.enabled as false`,
    },
  };
}

export default asoKinds("storage", {
  StorageAccount: { ...STUDIED, ...account },
  StorageAccountsBlobService: {
    ...STUDIED,
    fields: {
      ...CORS,
      automaticSnapshotPolicyEnabled: SAFEGUARD,
      "changeFeed.enabled": SAFEGUARD,
      "changeFeed.retentionInDays": OMITTED,
      ...retention("containerDeleteRetentionPolicy"),
      "containerDeleteRetentionPolicy.allowPermanentDelete": OFF,
      ...retention("deleteRetentionPolicy"),
      "deleteRetentionPolicy.allowPermanentDelete": OFF,
      isVersioningEnabled: SAFEGUARD,
      "lastAccessTimeTrackingPolicy.blobType.[]": WORD,
      "lastAccessTimeTrackingPolicy.enable": SAFEGUARD,
      ...retention("restorePolicy"),
      staticWebsite: { type: "object", wire: "properties.staticWebsite", ...SINCE_2026 },
      "staticWebsite.defaultIndexDocumentPath": { type: "string", ...OMITTED },
      "staticWebsite.enabled": { type: "boolean", ...OFF },
      "staticWebsite.errorDocument404Path": { type: "string", ...OMITTED },
      "staticWebsite.indexDocument": { type: "string", ...OMITTED },
    },
  },
  StorageAccountsBlobServicesContainer: {
    ...STUDIED,
    lasting: true,
    fields: {
      ...METADATA,
      defaultEncryptionScope: { ...WORD, ...FIXED },
      denyEncryptionScopeOverride: { ...OFF, ...FIXED },
      enableNfsV3AllSquash: SAFEGUARD,
      enableNfsV3RootSquash: SAFEGUARD,
      "immutableStorageWithVersioning.enabled": FIXED,
      publicAccess: { default: "None" },
    },
  },
  StorageAccountsFileService: { fields: { ...CORS, ...retention("shareDeleteRetentionPolicy") } },
  StorageAccountsFileServicesShare: {
    lasting: true,
    fields: {
      ...METADATA,
      enabledProtocols: { default: "SMB", ...FIXED },
      rootSquash: { default: "NoRootSquash", ...PROTECTS },
    },
  },
  StorageAccountsQueueService: { ...STUDIED, fields: CORS },
  StorageAccountsQueueServicesQueue: { ...STUDIED, fields: METADATA },
  StorageAccountsTableService: { fields: CORS },
  StorageAccountsTableServicesTable: { lasting: true },
});
