import { randomUUID } from "node:crypto";
import { asFields, asList, type Fields, getPath } from "../../../src/support/json.ts";
import type { Behaviour, Write } from "../behaviour.ts";
import { merge } from "../store.ts";

const NETWORK: Behaviour = {
  network: true,
  create: { status: 201, polling: "operation", retryAfter: 3, state: "Updating" },
  update: { status: 200, polling: "operation", retryAfter: 3, state: "Updating" },
  delete: { status: 202, polling: "both", retryAfter: 10, state: "Deleting" },
};

function guidOf({ before = {} }: Write): Fields {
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
    const { delegations, serviceEndpoints } = asFields(body.properties);
    const done = { provisioningState: "Succeeded" };
    const delegation = (item: Fields): Fields =>
      merge(item, {
        id: `${place.id}/delegations/${item.name}`,
        type: `${place.spelledType}/delegations`,
        properties: { ...done, actions: ["Microsoft.Network/virtualNetworks/subnets/join/action"] },
      });
    const endpoints = asList(serviceEndpoints).map((item) => merge({ ...done, locations: ["*"] }, item));
    const properties = { delegations: asList(delegations).map(asFields).map(delegation) };
    return merge(body, { properties: { ...properties, serviceEndpoints: serviceEndpoints && endpoints } });
  },
};

export const network: Record<string, Behaviour> = {
  "microsoft.network/virtualnetworks": {
    ...NETWORK,
    children: ["subnets", "virtualNetworkPeerings"],
    defaults: (write) => ({
      properties: { ...guidOf(write), enableDdosProtection: false, privateEndpointVNetPolicies: "Disabled" },
    }),
  },
  "microsoft.network/virtualnetworks/subnets": subnet,
  "microsoft.network/virtualnetworks/virtualnetworkpeerings": NETWORK,
  "microsoft.network/networksecuritygroups": {
    ...NETWORK,
    children: ["securityRules"],
    defaults: (write) => ({
      properties: {
        ...guidOf(write),
        defaultSecurityRules: [{ name: "DenyAllInBound", properties: { access: "Deny", priority: 65500 } }],
      },
    }),
  },
  "microsoft.network/networksecuritygroups/securityrules": NETWORK,
};
