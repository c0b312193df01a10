import { arm, asJsonObject, asoKinds, type Json, type KindFacts } from "moorline";
import { deliveryFields, intakeFields, lifetimeFields, writableIntake } from "./entities.ts";
import { ruleFields } from "./rule.ts";

const { accessKeys, FIXED, IDENTITY_RULES, lowerCase, OFF, OMITTED, ON, PROTECTS, SAFEGUARD, WORD } = arm;

const VERSIONS: KindFacts = {
  laterVersions: ["v20210101preview", "v20211101", "v20221001preview", "v20240101"],
  version: "v1api20211101",
};

const STUDIED: KindFacts = { ...VERSIONS, statesResets: true };

export default asoKinds("servicebus", {
  Namespace: {
    ...STUDIED,
    fields: {
      ...IDENTITY_RULES,
      disableLocalAuth: SAFEGUARD,
      "encryption.keyVaultProperties.keyName": WORD,
      "encryption.keyVaultProperties.keyVaultUri": { normalize: (uri) => lowerCase(uri).replace(/\/$/, "") },
      "encryption.keyVaultProperties.keyVersion": WORD,
      "encryption.requireInfrastructureEncryption": { ...OFF, ...FIXED },
      minimumTlsVersion: { default: "1.2", protects: (live) => Number(live) > 1.2 },
      premiumMessagingPartitions: FIXED,
      publicNetworkAccess: { default: "Enabled", ...PROTECTS },
      sku: { codec: { toWire: withMatchingTier, fromWire: (sku) => sku } },
      "sku.tier": { ignoreWhen: () => "the tier follows from the name" },
      zoneRedundant: {
        ...OFF,
        ignoreWhen: (_desired, { zoneRedundant }) => (zoneRedundant ? "Azure decides it by the region" : undefined),
      },
    },
    exports: {
      secrets: { endpoint: "serviceBusEndpoint" },
      keys: accessKeys("authorizationRules/RootManageSharedAccessKey/listKeys"),
    },
  },
  NamespacesAuthorizationRule: { ...VERSIONS, exports: { keys: accessKeys() } },
  NamespacesQueue: {
    ...STUDIED,
    fields: { ...lifetimeFields, ...intakeFields, ...deliveryFields },
    writable: writableIntake,
  },
  NamespacesTopic: {
    ...STUDIED,
    fields: { ...lifetimeFields, ...intakeFields, supportOrdering: OMITTED },
    writable: writableIntake,
  },
  NamespacesTopicsSubscription: {
    ...STUDIED,
    fields: {
      ...lifetimeFields,
      ...deliveryFields,
      clientAffineProperties: FIXED,
      "clientAffineProperties.isDurable": OFF,
      "clientAffineProperties.isShared": OFF,
      deadLetteringOnFilterEvaluationExceptions: ON,
      isClientAffine: { ...OFF, ...FIXED },
    },
    errors: { transient: ["MessagingGatewayBadRequest"] },
  },
  NamespacesTopicsSubscriptionsRule: { ...STUDIED, fields: ruleFields },
  TopicAuthorizationRule: { laterVersions: ["v20240101"], exports: { keys: accessKeys() } },
});

/** Sets `sku.tier` to `sku.name`. A PUT starts from Azure's reply, whose tier would contradict a changed name. */
function withMatchingTier(value: Json): Json {
  const sku = asJsonObject(value);
  return sku.name && sku.tier ? { ...sku, tier: sku.name } : sku;
}
