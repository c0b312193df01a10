import type { CreateGlobalNetworkRequest, GlobalNetwork } from "@aws-sdk/client-networkmanager";
import { networkmanager } from "./service.ts";

export default networkmanager.resource<CreateGlobalNetworkRequest, GlobalNetwork, "GlobalNetworkId">("GlobalNetwork", {
  description: "A global network of AWS Network Manager, which holds core networks, sites and transit gateways.",
  id: { assigned: "GlobalNetworkId", scan: {} },
  arn: "global-network/{GlobalNetworkId}",
  fields: { Description: { default: "" } },

  create: { op: "createGlobalNetwork", at: "GlobalNetwork" },
  read: {
    op: "describeGlobalNetworks",
    at: "GlobalNetworks",
    idAs: "GlobalNetworkIds",
    state: { at: "State", ready: ["AVAILABLE"], deleting: ["DELETING"] },
  },
  update: [{ op: "updateGlobalNetwork", fields: ["Description"], blocks: true }],
  delete: "deleteGlobalNetwork",
  list: { op: "describeGlobalNetworks", at: "GlobalNetworks" },
});
