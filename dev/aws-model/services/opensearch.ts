import type { ServiceDescription } from "../description.ts";

export default {
  resources: {
    VpcEndpoint: {
      key: ["VpcEndpointId"],
      generated: { VpcEndpointId: "aos-{id}", Endpoint: "{VpcEndpointId}.es.amazonaws.com" },
      token: "ClientToken",
      states: { at: "Status", creating: "CREATING", ready: "ACTIVE", updating: "UPDATING", deleting: "DELETING" },
      operations: {
        DescribeVpcEndpoints: { verb: "list", emptyIfAbsent: true, aliases: { VpcEndpointIds: "VpcEndpointId" } },
      },
    },
  },
} satisfies ServiceDescription;
