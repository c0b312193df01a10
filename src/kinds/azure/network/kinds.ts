import { asoKinds, type KindFacts } from "moorline";
import { privateEndpoint } from "./private-endpoint.ts";
import { networkSecurityGroup, subnet, virtualNetwork } from "./virtual-network.ts";

/** A record may point to a resource that is not there yet. */
const ALIAS_RECORD: KindFacts = {
  errors: { transient: [{ code: "BadRequest", message: /The referenced resource .* was not found/ }] },
};

export default asoKinds("network", {
  AzureFirewall: {
    errors: { transient: [{ code: "AzfwAddToFirewallPolicyFailed", message: /failed to reference Firewall Policy/i }] },
  },
  DnsForwardingRuleset: { errors: { transient: [{ message: /was not found/ }] } },
  DnsZonesAAAARecord: ALIAS_RECORD,
  DnsZonesARecord: ALIAS_RECORD,
  DnsZonesCNAMERecord: ALIAS_RECORD,
  LoadBalancer: { fields: { inboundNatRules: { extendedBy: { key: "name" } } } },
  NetworkSecurityGroup: networkSecurityGroup,
  NetworkWatchersFlowLog: {
    errors: { transient: ["NetworkSecurityGroupNotFoundForFlowLog", "StorageProvisioningStateNotSucceeded"] },
  },
  PrivateEndpoint: privateEndpoint,
  RouteTable: { children: ["routes"] },
  VirtualNetwork: virtualNetwork,
  VirtualNetworksSubnet: subnet,
});
