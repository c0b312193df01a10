import { randomUUID } from "node:crypto";
import { asJsonObject, asList, getPath, type JsonObject } from "../../../src/util/json.ts";
import type { Behaviour, Style, Write } from "../behaviour.ts";
import { merge } from "../store.ts";

/** The arguments are the seconds that Azure asks a client to wait. */
export function networkResource(afterPut: number, afterDelete: number): Behaviour {
  const progress = { retryAfter: 10 };
  const put: Omit<Style, "status"> = { polling: "operation", retryAfter: afterPut, state: "Updating", progress };
  return {
    network: true,
    create: { status: 201, ...put },
    update: { status: 200, ...put },
    delete: { status: 202, polling: "both", retryAfter: afterDelete, state: "Deleting", progress },
  };
}

const NETWORK = networkResource(3, 10);
const RETAG: Style = { status: 200, polling: "operation" };

const DEFAULT_RULES = [
  ["AllowVnetInBound", 65000, "VirtualNetwork", "VirtualNetwork"],
  ["AllowAzureLoadBalancerInBound", 65001, "AzureLoadBalancer", "*"],
  ["DenyAllInBound", 65500, "*", "*"],
  ["AllowVnetOutBound", 65000, "VirtualNetwork", "VirtualNetwork"],
  ["AllowInternetOutBound", 65001, "*", "Internet"],
  ["DenyAllOutBound", 65500, "*", "*"],
] as const;

function defaultRulesOf(group: JsonObject): JsonObject[] {
  return DEFAULT_RULES.map(([name, priority, sourceAddressPrefix, destinationAddressPrefix]) => ({
    name,
    id: `${group.id}/defaultSecurityRules/${name}`,
    type: `${group.type}/defaultSecurityRules`,
    etag: group.etag,
    properties: {
      provisioningState: getPath(group, "properties.provisioningState"),
      access: name.startsWith("Allow") ? "Allow" : "Deny",
      direction: name.endsWith("InBound") ? "Inbound" : "Outbound",
      priority,
      sourceAddressPrefix,
      destinationAddressPrefix,
      protocol: "*",
      sourcePortRange: "*",
      destinationPortRange: "*",
      sourcePortRanges: [],
      destinationPortRanges: [],
      sourceAddressPrefixes: [],
      destinationAddressPrefixes: [],
    },
  }));
}

function guidOf({ before = {} }: Write): JsonObject {
  return { resourceGuid: getPath(before, "properties.resourceGuid") ?? randomUUID() };
}

const subnet: Behaviour = {
  ...NETWORK,
  notFound: "NotFound",
  defaults: () => ({
    properties: {
      delegations: [],
      privateEndpointNetworkPolicies: "Disabled",
      privateLinkServiceNetworkPolicies: "Enabled",
    },
  }),
  finish(body, { place }) {
    const { delegations, serviceEndpoints } = asJsonObject(body.properties);
    const delegation = (item: JsonObject): JsonObject =>
      merge(item, {
        id: `${place.id}/delegations/${item.name}`,
        type: `${place.spelledType}/delegations`,
        properties: {
          provisioningState: "Succeeded",
          actions: ["Microsoft.Network/virtualNetworks/subnets/join/action"],
        },
      });
    const endpoints = asList(serviceEndpoints).map((item) => merge({ locations: ["*"] }, item));
    const properties = { delegations: asList(delegations).map(asJsonObject).map(delegation) };
    return merge(body, { properties: { ...properties, serviceEndpoints: serviceEndpoints && endpoints } });
  },
  show(body) {
    const { delegations, serviceEndpoints, provisioningState } = asJsonObject(body.properties);
    const properties = {
      delegations: asList(delegations).map((item) => merge(item, { etag: body.etag })),
      serviceEndpoints: serviceEndpoints && asList(serviceEndpoints).map((item) => merge(item, { provisioningState })),
    };
    return merge(body, { properties });
  },
};

export const network: Record<string, Behaviour> = {
  "microsoft.network/virtualnetworks": {
    ...NETWORK,
    retag: RETAG,
    since: { privateEndpointVNetPolicies: "2024-03-01" },
    children: ["subnets", "virtualNetworkPeerings"],
    defaults: (write) => ({
      properties: { ...guidOf(write), enableDdosProtection: false, privateEndpointVNetPolicies: "Disabled" },
    }),
  },
  "microsoft.network/virtualnetworks/subnets": subnet,
  "microsoft.network/virtualnetworks/virtualnetworkpeerings": NETWORK,
  "microsoft.network/networksecuritygroups": {
    ...networkResource(1, 1),
    retag: RETAG,
    children: ["securityRules"],
    defaults: (write) => ({ properties: guidOf(write) }),
    show: (body) => merge(body, { properties: { defaultSecurityRules: defaultRulesOf(body) } }),
  },
  "microsoft.network/routetables": { defaults: (write) => ({ properties: guidOf(write) }) },
  "microsoft.network/networksecuritygroups/securityrules": NETWORK,
};
