import type { CreateHarnessEndpointRequest, HarnessEndpoint } from "@aws-sdk/client-bedrock-agentcore-control";
import { goesWith } from "moorline";
import { agentcore, DEFAULT_ENDPOINT, stateOf } from "./service.ts";

export default agentcore.resource<CreateHarnessEndpointRequest, HarnessEndpoint, "harnessId" | "endpointName">(
  "HarnessEndpoint",
  {
    description: "A named endpoint that serves one version of an AgentCore harness.",
    id: { key: ["harnessId", "endpointName"] },
    arn: "harness/{harnessId}/harness-endpoint/{endpointName}",
    fields: { harnessId: { dependsOn: goesWith("bedrockagentcorecontrol", "Harness") } },

    create: { op: "createHarnessEndpoint", at: "endpoint", uid: "createdAt" },
    read: {
      op: "getHarnessEndpoint",
      at: "endpoint",
      arn: "arn",
      uid: "createdAt",
      state: stateOf,
      // The target is shown only until it is live.
      map: ({ endpointName, targetVersion, liveVersion }) => ({
        spec: { targetVersion: targetVersion ?? liveVersion },
        undeletable: endpointName === "DEFAULT" ? "The default endpoint goes with its harness" : undefined,
      }),
    },
    update: [{ op: "updateHarnessEndpoint", fields: ["targetVersion", "description"], send: "all" }],
    delete: "deleteHarnessEndpoint",
    list: {
      within: { op: "listHarnesses", at: "harnesses", name: "harnessId", as: "harnessId" },
      op: "listHarnessEndpoints",
      at: "endpoints",
      managedBy: DEFAULT_ENDPOINT,
    },
  },
);
