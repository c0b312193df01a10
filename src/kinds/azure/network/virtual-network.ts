import { type ArmRules, arm, type KindFacts } from "moorline";

const { lowerCase, OFF, OMITTED, PROTECTS, SAFEGUARD, WORD } = arm;

const STUDIED: KindFacts = { version: "v1api20240301", statesResets: true };

/** A reference to a resource that protects this one. Removing the field does not unlink it. */
const PROTECTING_LINK: ArmRules = { ...OMITTED, ...PROTECTS, loweredBy: "it as {armId: none}" };

export const virtualNetwork: KindFacts = {
  ...STUDIED,
  description: "An Azure virtual network. Its subnets and peerings are objects of their own.",
  children: ["subnets", "virtualNetworkPeerings"],
  fields: {
    "addressSpace.addressPrefixes.[]": WORD,
    bgpCommunities: OMITTED,
    "ddosProtectionPlan.reference": PROTECTING_LINK,
    "dhcpOptions.dnsServers.[]": WORD,
    enableDdosProtection: SAFEGUARD,
    enableVmProtection: SAFEGUARD,
    "encryption.enabled": SAFEGUARD,
    "encryption.enforcement": {
      ...OMITTED,
      protects: (live) => lowerCase(live) === "dropunencrypted",
      loweredBy: "it as AllowUnencrypted",
    },
    flowTimeoutInMinutes: OMITTED,
    privateEndpointVNetPolicies: { default: "Disabled" },
  },
};

export const subnet: KindFacts = {
  ...STUDIED,
  // Azure lists an IP configuration for each address in use, which could exceed the size limit of an object.
  children: ["ipConfigurations"],
  fields: {
    addressPrefix: { ...WORD, ...OMITTED },
    "addressPrefixes.[]": WORD,
    "delegations.name": WORD,
    "delegations.serviceName": WORD,
    natGateway: OMITTED,
    "networkSecurityGroup.reference": PROTECTING_LINK,
    privateEndpointNetworkPolicies: { default: "Disabled", ...PROTECTS },
    privateLinkServiceNetworkPolicies: { default: "Enabled" },
    "routeTable.reference": PROTECTING_LINK,
    serviceEndpointPolicies: PROTECTS,
    "serviceEndpoints.service": WORD,
  },
  // The network's address space may be about to grow.
  errors: { transient: ["NetcfgSubnetRangeOutsideVnet"] },
};

export const networkSecurityGroup: KindFacts = {
  ...STUDIED,
  description: "A network security group. Its rules are objects of their own.",
  children: ["securityRules"],
  fields: { flushConnection: OFF },
};
