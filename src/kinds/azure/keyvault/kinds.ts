import { arm, asoKinds } from "moorline";
import { createVault } from "./create.ts";

const { BYPASS, each, FIXED, lowerCase, OFF, PROTECTS, READ_ONLY, SAFEGUARD, WORD } = arm;

const CREATE_MODES = ["default", "recover", "createOrRecover", "purgeThenCreate"];
const PERMISSIONS = ["certificates", "keys", "secrets", "storage"];

export default asoKinds("keyvault", {
  Vault: {
    // Azure retires every earlier api-version on 27 February 2027.
    apiVersion: "2026-02-01",
    lasting: true,
    statesResets: true,
    fields: {
      "properties.accessPolicies.applicationId": { default: "" },
      ...each(
        PERMISSIONS.map((name) => `properties.accessPolicies.permissions.${name}`),
        { default: [] },
      ),
      // This list names what may be done with secrets, and holds none.
      "properties.accessPolicies.permissions.secrets": { default: [], sensitive: false },
      "properties.accessPolicies.permissions.secrets.[]": { sensitive: false },
      "properties.createMode": {
        description: `What a create does about a deleted vault of this name: ${CREATE_MODES.join(", ")}.`,
        writeOnly: "request-only",
        validate: (mode) =>
          CREATE_MODES.includes(String(mode)) ? undefined : `must be one of ${CREATE_MODES.join(", ")}`,
      },
      // Azure refuses `false`, even for a vault that never had it on.
      "properties.enablePurgeProtection": { codec: { toWire: (on) => on || null, fromWire: (on) => on } },
      "properties.enableRbacAuthorization": SAFEGUARD,
      "properties.enabledForDeployment": OFF,
      "properties.enabledForDiskEncryption": OFF,
      "properties.enabledForTemplateDeployment": OFF,
      "properties.networkAcls.bypass": BYPASS,
      "properties.networkAcls.defaultAction": { default: "Allow", ...PROTECTS },
      "properties.networkAcls.ipRules.value": { normalize: (value) => lowerCase(value).replace(/\/32$/, "") },
      "properties.networkAcls.virtualNetworkRules.ignoreMissingVnetServiceEndpoint": OFF,
      "properties.provisioningState": READ_ONLY,
      "properties.publicNetworkAccess": { ...WORD, default: "Enabled", ...PROTECTS },
      "properties.softDeleteRetentionInDays": { default: 90, ...FIXED },
      "properties.vaultUri": READ_ONLY,
    },
    // The `secrets` of an access policy are permissions.
    shown: undefined,
    create: createVault,
  },
});
