import type { CreateAgentRuntimeRequest, GetAgentRuntimeResponse } from "@aws-sdk/client-bedrock-agentcore-control";
import { agentcore, stateOf, TOKEN } from "./service.ts";
import { networkOf, replacementOf, sessionStorageIn } from "./updates.ts";

const READ_ONLY = ["agentRuntimeArn", "agentRuntimeName", "agentRuntimeVersion", "quarantineStatus"];

export default agentcore.resource<CreateAgentRuntimeRequest, GetAgentRuntimeResponse, "agentRuntimeId">(
  "AgentRuntime",
  {
    description: "An AgentCore runtime, which hosts the code of an agent or a tool.",
    id: { assigned: "agentRuntimeId", scan: {} },
    fields: {
      agentRuntimeName: { immutable: true },
      description: { whenOmitted: "clear" },
      environmentVariables: { sensitive: true },
      filesystemConfigurations: { protects: true },
      "networkConfiguration.networkModeConfig": {
        protects: true,
        members: { securityGroups: { unordered: true }, subnets: { unordered: true } },
      },
      "lifecycleConfiguration.idleRuntimeSessionTimeout": { default: 900 },
      "lifecycleConfiguration.maxLifetime": { default: 28_800 },
      "protocolConfiguration.serverProtocol": { default: "HTTP" },
      requestHeaderConfiguration: { whenOmitted: "clear" },
    },

    create: { op: "createAgentRuntime", ...TOKEN },
    read: {
      op: "getAgentRuntime",
      arn: "agentRuntimeArn",
      state: stateOf,
      map: (runtime) => ({ spec: { filesystemConfigurations: sessionStorageIn(runtime.filesystemConfigurations) } }),
    },
    update: [
      {
        fields: "others",
        async write({ client }, id, change) {
          const wanted = replacementOf(change, await client.getAgentRuntime(id), READ_ONLY);
          const networkConfiguration = networkOf(wanted.networkConfiguration, change.declared.networkConfiguration);
          return client.updateAgentRuntime({ ...wanted, networkConfiguration, ...id });
        },
      },
    ],
    delete: "deleteAgentRuntime",
    list: { op: "listAgentRuntimes", at: "agentRuntimes", managedBy: { "Bedrock AgentCore": /^harness_/ } },
  },
);
