import type { CreatePolicyEngineRequest, GetPolicyEngineResponse } from "@aws-sdk/client-bedrock-agentcore-control";
import { agentcore, stateOf, TOKEN } from "./service.ts";

export default agentcore.resource<CreatePolicyEngineRequest, GetPolicyEngineResponse, "policyEngineId">(
  "PolicyEngine",
  {
    description: "A set of policies that authorizes the tool calls of AgentCore gateways.",
    id: { assigned: "policyEngineId", scan: {} },
    fields: { description: { whenOmitted: "clear" } },

    create: { op: "createPolicyEngine", ...TOKEN },
    read: { op: "getPolicyEngine", arn: "policyEngineArn", state: stateOf },
    update: [
      {
        op: "updatePolicyEngine",
        fields: ["description"],
        input: ({ whole }) => ({ description: { optionalValue: whole.description || undefined } }),
      },
    ],
    delete: "deletePolicyEngine",
    list: { op: "listPolicyEngines", at: "policyEngines" },
  },
);
