import type { ServiceDescription } from "../description.ts";

export default {
  global: true,
  resources: {
    GlobalNetwork: {
      key: ["GlobalNetworkId"],
      aliases: { GlobalNetworkIds: "GlobalNetworkId" },
      generated: {
        GlobalNetworkId: "global-network-{id}",
        GlobalNetworkArn: "arn:global-network/{GlobalNetworkId}",
        CreatedAt: "{now}",
      },
      states: { at: "State", creating: "PENDING", ready: "AVAILABLE", updating: "UPDATING", deleting: "DELETING" },
    },
  },
} satisfies ServiceDescription;
