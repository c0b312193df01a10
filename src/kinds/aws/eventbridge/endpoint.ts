import type { CreateEndpointRequest, DescribeEndpointResponse } from "@aws-sdk/client-eventbridge";
import { nameMatching, paginate, uses } from "moorline";
import { eventbridge } from "./service.ts";

export default eventbridge.resource<CreateEndpointRequest, DescribeEndpointResponse, "Name">("Endpoint", {
  description: "A global endpoint of Amazon EventBridge, which fails over between the event buses of two regions.",
  id: "Name",
  modelOnly: true,
  fields: {
    Description: { default: "" },
    EventBuses: {
      unordered: true,
      members: { EventBusArn: { dependsOn: uses("eventbridge", "EventBus", nameMatching(/^event-bus\/(.+)$/)) } },
    },
    "ReplicationConfig.State": { default: "ENABLED" },
    // AWS cannot remove a role, so the field has no default.
    RoleArn: { namesPrincipal: true },
    "RoutingConfig.FailoverConfig.Primary.HealthCheck": {
      dependsOn: uses("route53", "HealthCheck", nameMatching(/^healthcheck\/(.+)$/)),
    },
  },

  create: "createEndpoint",
  read: {
    op: "describeEndpoint",
    arn: "Arn",
    uid: "EndpointId",
    state: {
      at: "State",
      reason: "StateReason",
      ready: ["ACTIVE"],
      failed: ["CREATE_FAILED", "UPDATE_FAILED", "DELETE_FAILED"],
      deleting: ["DELETING"],
    },
  },
  update: [
    {
      op: "updateEndpoint",
      fields: ["Description", "EventBuses", "ReplicationConfig", "RoleArn", "RoutingConfig"],
      send: "all",
      repairs: ({ State }) => State === "UPDATE_FAILED",
    },
  ],
  delete: "deleteEndpoint",
  async *list({ client, region }) {
    for await (const { Name = "" } of paginate(client, "listEndpoints", { HomeRegion: region }, "Endpoints"))
      yield { fields: { name: Name } };
  },
});
