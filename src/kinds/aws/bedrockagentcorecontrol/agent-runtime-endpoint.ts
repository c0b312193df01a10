import type {
  CreateAgentRuntimeEndpointRequest,
  GetAgentRuntimeEndpointResponse,
} from "@aws-sdk/client-bedrock-agentcore-control";
import { goesWith } from "moorline";
import { agentcore, DEFAULT_ENDPOINT, stateOf } from "./service.ts";

export default agentcore.resource<
  CreateAgentRuntimeEndpointRequest,
  GetAgentRuntimeEndpointResponse,
  "agentRuntimeId" | "name"
>("AgentRuntimeEndpoint", {
  description: "A named endpoint that serves one version of an AgentCore runtime.",
  id: { key: ["agentRuntimeId", "name"] },
  arn: "runtime/{agentRuntimeId}/runtime-endpoint/{name}",
  address: (_aws, { name }) => ({ endpointName: name }),
  fields: { agentRuntimeId: { dependsOn: goesWith("bedrockagentcorecontrol", "AgentRuntime") } },

  create: { op: "createAgentRuntimeEndpoint", uid: "createdAt" },
  read: {
    op: "getAgentRuntimeEndpoint",
    arn: "agentRuntimeEndpointArn",
    uid: "createdAt",
    state: stateOf,
    // The target is shown only until it is live.
    map: ({ name, targetVersion, liveVersion }) => ({
      spec: { agentRuntimeVersion: targetVersion ?? liveVersion },
      undeletable: name === "DEFAULT" ? "The default endpoint goes with its runtime" : undefined,
    }),
  },
  update: [{ op: "updateAgentRuntimeEndpoint", fields: ["agentRuntimeVersion", "description"], send: "all" }],
  delete: "deleteAgentRuntimeEndpoint",
  list: {
    within: { op: "listAgentRuntimes", at: "agentRuntimes", name: "agentRuntimeId", as: "agentRuntimeId" },
    op: "listAgentRuntimeEndpoints",
    at: "runtimeEndpoints",
    managedBy: DEFAULT_ENDPOINT,
  },
});
