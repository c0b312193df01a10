import type { Agent, DeleteAgentRequest } from "@aws-sdk/client-bedrock-agent";
import { type ServiceDescription, Violation } from "../description.ts";

const OWN_PROMPT = {
  promptType: "MEMORY_SUMMARIZATION",
  promptCreationMode: "DEFAULT",
  basePromptTemplate: "Summarize",
};

export default {
  resources: {
    Agent: {
      key: ["agentId"],
      unique: ["agentName"],
      generated: { agentId: "{id}", agentArn: "arn:agent/{agentId}", createdAt: "{now}" },
      defaults: { agentStatus: "NOT_PREPARED", agentVersion: "DRAFT", idleSessionTTLInSeconds: 600 },
      show: ({ promptOverrideConfiguration: prompts }: Agent) => ({
        promptOverrideConfiguration: {
          ...prompts,
          promptConfigurations: [...(prompts?.promptConfigurations ?? []), OWN_PROMPT],
        },
      }),
      operations: {
        UpdateAgent: { verb: "update", replaces: true, store: () => ({ agentStatus: "NOT_PREPARED" }) },
        PrepareAgent: { verb: "update", store: () => ({ agentStatus: "PREPARED" }) },
        DeleteAgent: {
          verb: "delete",
          store(_item: Agent, { skipResourceInUseCheck }: DeleteAgentRequest) {
            if (skipResourceInUseCheck) throw new Violation("DeleteAgent skipped the check for aliases");
            return undefined;
          },
        },
      },
    },
  },
} satisfies ServiceDescription;
