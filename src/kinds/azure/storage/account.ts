import { arm, type FieldFacts, type KindFacts } from "moorline";

const { BYPASS, each, FIXED, IDENTITY_RULES, itemWith, normalizeWords, OFF, ON, PROTECTS, SAFEGUARD, UNSHOWN, WORD } =
  arm;

const ENDPOINTS = Object.fromEntries(
  ["blob", "dfs", "file", "queue", "table", "web"].map((name) => [`${name}Endpoint`, `primaryEndpoints.${name}`]),
);

const SERVICES = ["blob", "file", "queue", "table"];
const DOMAIN = [
  "azureStorageSid",
  "domainGuid",
  "domainName",
  "domainSid",
  "forestName",
  "netBiosDomainName",
  "samAccountName",
];

export const SINCE_2026 = { since: "2026-06-01" };

/** The fields of the version `v20260601`. */
const latestFields: FieldFacts = {
  allowCrossTenantDelegationSas: {
    type: "boolean",
    wire: "properties.allowCrossTenantDelegationSas",
    ...OFF,
    ...SINCE_2026,
  },
  allowSharedKeyAccessForServices: {
    type: "object",
    wire: "properties.allowSharedKeyAccessForServices",
    ...SINCE_2026,
  },
  ...each(
    SERVICES.map((name) => `allowSharedKeyAccessForServices.${name}`),
    { type: "object", members: { enabled: { type: "boolean" } } },
  ),
  dataCollaborationPolicyProperties: {
    type: "object",
    wire: "properties.dataCollaborationPolicyProperties",
    ...SINCE_2026,
  },
  "dataCollaborationPolicyProperties.allowCrossTenantDataSharing": { type: "boolean" },
  "dataCollaborationPolicyProperties.allowStorageConnectors": { type: "boolean" },
  "dataCollaborationPolicyProperties.allowStorageDataShares": { type: "boolean" },
  "sasPolicy.requireUserBoundUserDelegationSas": { type: "boolean", ...SINCE_2026 },
  "sasPolicy.requireUserBoundUserDelegationSasAction": { type: "string", ...WORD, ...SINCE_2026 },
};

/**
 * The fields that control access to an account's data, and its protection. A field whose default Azure has changed has
 * no default here: an old account that shows no value still allows what a new one forbids.
 */
const securityFields: FieldFacts = {
  allowSharedKeyAccess: { ...ON, ...PROTECTS },
  ...each(
    DOMAIN.map((name) => `azureFilesIdentityBasedAuthentication.activeDirectoryProperties.${name}`),
    WORD,
  ),
  "azureFilesIdentityBasedAuthentication.defaultSharePermission": { default: "None" },
  "azureFilesIdentityBasedAuthentication.directoryServiceOptions": { default: "None" },
  "azureFilesIdentityBasedAuthentication.smbOAuthSettings.isSmbOAuthEnabled": OFF,
  defaultToOAuthAuthentication: SAFEGUARD,
  "encryption.keySource": { default: "Microsoft.Storage" },
  "encryption.keyvaultproperties.keyname": WORD,
  "encryption.keyvaultproperties.keyvaulturi": WORD,
  "encryption.keyvaultproperties.keyversion": { ...WORD, default: "" },
  "encryption.requireInfrastructureEncryption": { ...OFF, ...FIXED },
  "encryption.services.blob.keyType": { default: "Account", ...FIXED },
  "encryption.services.file.keyType": { default: "Account", ...FIXED },
  "encryption.services.queue.keyType": { default: "Service", ...FIXED },
  "encryption.services.table.keyType": { default: "Service", ...FIXED },
  "immutableStorageWithVersioning.enabled": { ...OFF, ...FIXED },
  "immutableStorageWithVersioning.immutabilityPolicy.allowProtectedAppendWrites": OFF,
  "networkAcls.bypass": { ...BYPASS, normalize: normalizeWords },
  "networkAcls.defaultAction": { default: "Allow", ...PROTECTS },
  ...each(
    ["ipRules", "ipv6Rules", "virtualNetworkRules"].map((name) => `networkAcls.${name}.action`),
    { default: "Allow" },
  ),
  "networkAcls.ipv6Rules.value": WORD,
  publicNetworkAccess: { default: "Enabled", ...PROTECTS },
  "sasPolicy.sasExpirationPeriod": { normalize: (value) => String(value).replace(/\b0+(?=\d)/g, "") },
  supportsHttpsTrafficOnly: ON,
};

/** Azure merges the PUT of an account into what it has, so a removed field is reset only if it has a default to send. */
export const account: KindFacts = {
  lasting: true,
  fields: {
    ...IDENTITY_RULES,
    ...securityFields,
    ...latestFields,
    "customDomain.name": { ...WORD, default: "" },
    "customDomain.useSubDomainName": UNSHOWN,
    dnsEndpointType: { default: "Standard", ...FIXED },
    "dualStackEndpointPreference.publishIpv6Endpoint": OFF,
    enableExtendedGroups: OFF,
    "geoPriorityReplicationStatus.isBlobEnabled": SAFEGUARD,
    isHnsEnabled: { ...OFF, ...FIXED },
    isNfsV3Enabled: { ...OFF, ...FIXED },
    isSftpEnabled: OFF,
    largeFileSharesState: { satisfiedBy: (declared, observed) => declared === "Disabled" && observed === null },
    "routingPreference.publishInternetEndpoints": OFF,
    "routingPreference.publishMicrosoftEndpoints": OFF,
    "routingPreference.routingChoice": { default: "MicrosoftRouting" },
    "sku.tier": { ignoreWhen: () => "the tier follows from the name" },
  },
  exports: {
    secrets: ENDPOINTS,
    keys: {
      action: "listKeys",
      names: ["key1", "key2"],
      fromReply: ({ keys }) => ({
        key1: itemWith(keys, "keyName", "key1").value,
        key2: itemWith(keys, "keyName", "key2").value,
      }),
    },
  },
};
