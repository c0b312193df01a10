/* Security rules, Azure Firewall and the web application firewall. */

import { arm, type FieldFacts, type KindFacts } from "moorline";

const { each, ON, ORDERED, oneOf, PROTECTS, RESETS } = arm;

/** One end of a security rule has one kind of address, and either a port range or a list of them. */
function endOfRule(end: string): FieldFacts {
  return {
    ...oneOf(`${end}AddressPrefix`, `${end}AddressPrefixes`, `${end}ApplicationSecurityGroups`),
    ...oneOf(`${end}PortRange`, `${end}PortRanges`),
  };
}

export const firewallKinds: Record<string, KindFacts> = {
  AzureFirewall: {
    fields: { ...each(["additionalProperties", "virtualHub"], PROTECTS), networkRuleCollections: RESETS },
    errors: { transient: [{ code: "AzfwAddToFirewallPolicyFailed", message: /failed to reference Firewall Policy/i }] },
  },
  FirewallPoliciesRuleCollectionGroup: { fields: { priority: PROTECTS } },
  FirewallPolicy: {
    children: ["ruleCollectionGroups"],
    fields: {
      ...each(["intrusionDetection.configuration.bypassTrafficSettings", "threatIntelWhitelist"], RESETS),
      "dnsSettings.servers": ORDERED,
      explicitProxy: PROTECTS,
    },
  },
  NetworkSecurityGroupsSecurityRule: {
    fields: { ...endOfRule("source"), ...endOfRule("destination"), ...each(["direction", "priority"], PROTECTS) },
  },
  WebApplicationFirewallPolicy: {
    fields: {
      // A policy without rules admits every request.
      ...each(["customRules", "managedRules.managedRuleSets"], PROTECTS),
      ...each(
        [
          "policySettings.fileUploadEnforcement",
          "policySettings.requestBodyCheck",
          "policySettings.requestBodyEnforcement",
        ],
        ON,
      ),
      "customRules.matchConditions.transforms": ORDERED,
    },
  },
};
