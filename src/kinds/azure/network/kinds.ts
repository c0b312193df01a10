import { arm, asoKinds } from "moorline";
import { dnsKinds } from "./dns.ts";
import { firewallKinds } from "./firewalls.ts";
import { loadBalancingKinds } from "./load-balancing.ts";
import { privateEndpoint } from "./private-endpoint.ts";
import { networkSecurityGroup, subnet, virtualNetwork } from "./virtual-network.ts";

const { each, FOLLOWS_SKU, OFF, ON, ORDERED, oneOf, PROTECTS, READ_ONLY, RESETS, yieldsTo } = arm;

export default asoKinds("network", {
  ...dnsKinds,
  ...firewallKinds,
  ...loadBalancingKinds,
  BastionHost: {
    fields: {
      ...each(["enableFileCopy", "enableIpConnect", "enableShareableLink", "enableTunneling"], { ...OFF, ...RESETS }),
      dnsName: PROTECTS,
    },
  },
  DnsForwardingRuleSetsForwardingRule: { fields: { targetDnsServers: ORDERED } },
  DnsForwardingRuleset: { errors: { transient: [{ message: /was not found/ }] } },
  NetworkInterface: {
    fields: {
      ipConfigurations: { itemKey: "name" },
      // Whatever manages a pool may have added the interface to it.
      ...each(
        [
          "ipConfigurations.applicationGatewayBackendAddressPools",
          "ipConfigurations.loadBalancerBackendAddressPools",
          "nicType",
        ],
        PROTECTS,
      ),
    },
  },
  NetworkSecurityGroup: networkSecurityGroup,
  NetworkWatchersFlowLog: {
    fields: { targetResourceReference: PROTECTS },
    errors: { transient: ["NetworkSecurityGroupNotFoundForFlowLog", "StorageProvisioningStateNotSucceeded"] },
  },
  PrivateEndpoint: privateEndpoint,
  PrivateLinkService: {
    // Its consumers connect by an alias that Azure chooses.
    lasting: true,
    children: ["privateEndpointConnections"],
    fields: { destinationIPAddress: PROTECTS },
  },
  PublicIPAddress: {
    lasting: true,
    fields: {
      // Anyone can take a label that has been given up, and with it the names that point to it.
      ...each(["dnsSettings.domainNameLabel", "ipAddress", "ipTags", "natGateway"], PROTECTS),
      "dnsSettings.fqdn": yieldsTo("dnsSettings.domainNameLabel"),
    },
  },
  PublicIPPrefix: { lasting: true, fields: each(["customIPPrefix", "ipTags", "natGateway", "prefixLength"], PROTECTS) },
  RouteTable: { children: ["routes"] },
  RouteTablesRoute: { fields: { nextHopIpAddress: { supersededBy: ["nextHopType"] } } },
  VirtualNetwork: virtualNetwork,
  VirtualNetworkGateway: {
    fields: {
      // Without its default site, the gateway no longer forces traffic through the tunnel.
      ...each(
        ["activeActive", "bgpSettings", "gatewayDefaultSite", "gatewayType", "vpnGatewayGeneration", "vpnType"],
        PROTECTS,
      ),
      ...oneOf("vpnClientConfiguration.radiusServerAddress", "vpnClientConfiguration.radiusServers"),
      "sku.tier": FOLLOWS_SKU,
      virtualNetworkGatewayMigrationStatus: READ_ONLY,
      "vpnClientConfiguration.vpnClientRootCertificates": RESETS,
    },
  },
  VirtualNetworksSubnet: subnet,
  VirtualNetworksVirtualNetworkPeering: {
    fields: {
      ...each(["allowForwardedTraffic", "allowGatewayTransit", "useRemoteGateways"], { ...OFF, ...RESETS }),
      ...each(["allowVirtualNetworkAccess", "peerCompleteVnets"], ON),
      peeringState: READ_ONLY,
    },
  },
});
