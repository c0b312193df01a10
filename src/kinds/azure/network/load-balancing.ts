/* Application gateways, load balancers and Traffic Manager. */

import { type ArmRules, arm, asJsonObject, asList, type KindFacts } from "moorline";

const { each, leftOutWith, OFF, ON, ORDERED, oneOf, PROTECTS, READ_ONLY, RESETS, yieldsTo } = arm;

/** An edit of a listener or a rule does not unlink what guards it. */
const GUARD: ArmRules = { ...PROTECTS, loweredBy: "it as {reference: {armId: none}}" };

const applicationGateway: KindFacts = {
  fields: {
    // Azure refuses to remove one of these while a listener or a rule uses it.
    ...each(
      [
        "authenticationCertificates",
        "backendHttpSettingsCollection",
        "customErrorConfigurations",
        "loadDistributionPolicies",
        "redirectConfigurations",
        "sslCertificates",
        "sslProfiles",
        "trustedClientCertificates",
        "trustedRootCertificates",
      ],
      RESETS,
    ),
    ...each(
      ["webApplicationFirewallConfiguration.disabledRuleGroups", "webApplicationFirewallConfiguration.exclusions"],
      RESETS,
    ),
    ...each(["httpListeners", "listeners", "urlPathMaps"], { itemKey: "name" }),
    ...each(
      [
        "httpListeners.firewallPolicy",
        "httpListeners.sslProfile",
        "listeners.sslProfile",
        "urlPathMaps.pathRules.firewallPolicy",
      ],
      GUARD,
    ),
    ...each(["globalConfiguration.enableRequestBuffering", "globalConfiguration.enableResponseBuffering"], ON),
    ...oneOf("autoscaleConfiguration", "sku.capacity"),
    ...oneOf("sslPolicy.policyName", ["sslPolicy.cipherSuites", "sslPolicy.minProtocolVersion"]),
    backendAddressPools: { itemKey: "name" },
    // A deployment may fill a pool that the manifest only names.
    "backendAddressPools.backendAddresses": PROTECTS,
    "sslPolicy.cipherSuites": { ...yieldsTo("sslPolicy.policyName"), ...ORDERED },
    "urlPathMaps.pathRules": { ...ORDERED, itemKey: "name" },
    webApplicationFirewallConfiguration: yieldsTo("firewallPolicy"),
  },
};

const loadBalancer: KindFacts = {
  fields: {
    backendAddressPools: { itemKey: "name" },
    // A pool's network interfaces are listed here too, but it is they that name the pool.
    "backendAddressPools.loadBalancerBackendAddresses": {
      protects: (live) =>
        asList(live)
          .map(asJsonObject)
          .some((address) => address.ipAddress || address.loadBalancerFrontendIPConfiguration),
    },
    inboundNatPools: RESETS,
    inboundNatRules: { extendedBy: { key: "name" } },
  },
};

const inboundNatRule: KindFacts = {
  fields: {
    ...each(["enableFloatingIP", "enableTcpReset"], { ...OFF, ...RESETS }),
    ...oneOf("frontendPort", ["backendAddressPool", "frontendPortRangeStart", "frontendPortRangeEnd"]),
  },
};

const trafficManagerProfile: KindFacts = {
  children: ["endpoints"],
  fields: {
    "monitorConfig.customHeaders": RESETS,
    "monitorConfig.path": leftOutWith("monitorConfig.protocol", "TCP"),
    "monitorConfig.profileMonitorStatus": READ_ONLY,
    trafficRoutingMethod: PROTECTS,
  },
};

const endpoint: KindFacts = {
  fields: {
    // The defaults would shift traffic, or send it to a profile that has too few healthy endpoints.
    ...each(
      [
        "minChildEndpoints",
        "minChildEndpointsIPv4",
        "minChildEndpointsIPv6",
        "priority",
        "targetResourceReference",
        "weight",
      ],
      PROTECTS,
    ),
    // Azure takes this from the target resource.
    target: yieldsTo("targetResourceReference"),
    endpointMonitorStatus: READ_ONLY,
  },
};

export const loadBalancingKinds: Record<string, KindFacts> = {
  ApplicationGateway: applicationGateway,
  LoadBalancer: loadBalancer,
  LoadBalancersInboundNatRule: inboundNatRule,
  TrafficManagerProfile: trafficManagerProfile,
  TrafficManagerProfilesAzureEndpoint: endpoint,
  TrafficManagerProfilesExternalEndpoint: endpoint,
  TrafficManagerProfilesNestedEndpoint: endpoint,
};
