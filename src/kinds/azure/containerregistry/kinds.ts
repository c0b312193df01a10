import { arm, asoKinds, getPath, isEmpty, type JsonObject } from "moorline";

const { BYPASS, hasValue, OFF, ON, RESETS, withoutProperties } = arm;

export default asoKinds("containerregistry", {
  Registry: {
    lasting: true,
    fields: {
      adminUserEnabled: { ...OFF, ...RESETS },
      networkRuleBypassOptions: BYPASS,
      "networkRuleSet.defaultAction": { default: "Allow" },
      "networkRuleSet.ipRules": RESETS,
      "policies.exportPolicy.status": { default: "enabled" },
      "policies.quarantinePolicy.status": { default: "disabled" },
      // This policy deletes untagged manifests, so turning it off keeps more.
      "policies.retentionPolicy.status": { default: "disabled", ...RESETS },
      "policies.trustPolicy.status": { default: "disabled" },
    },
    completeUpdate: withoutIdleFirewall,
  },
  RegistryReplication: { fields: { regionEndpointEnabled: ON } },
});

/** Only a premium registry may have a rule set, even one that allows everything. */
function withoutIdleFirewall(body: JsonObject): JsonObject {
  const isIdle =
    hasValue(body, "properties.networkRuleSet.defaultAction", "Allow") &&
    isEmpty(getPath(body, "properties.networkRuleSet.ipRules"));
  return isIdle && !hasValue(body, "sku.name", "Premium") ? withoutProperties(body, "networkRuleSet") : body;
}
