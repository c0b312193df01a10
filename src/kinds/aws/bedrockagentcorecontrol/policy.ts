import type { CreatePolicyRequest, GetPolicyResponse } from "@aws-sdk/client-bedrock-agentcore-control";
import { agentcore, arnIn, stateOf, TOKEN } from "./service.ts";

export default agentcore.resource<CreatePolicyRequest, GetPolicyResponse, "policyEngineId" | "policyId">("Policy", {
  description: "A Cedar policy in an AgentCore policy engine.",
  // It takes no tags, so a deletion could not find what a lost create has made.
  id: { assigned: "policyId", recovery: "manual", within: ["policyEngineId"] },
  parent: { nameOf: (aws, { policyEngineId }) => arnIn(aws, `policy-engine/${policyEngineId}`) },
  fields: {
    "definition.cedar.statement": { normalize: (text) => String(text).trim() },
    description: { whenOmitted: "clear" },
    validationMode: { writeOnly: "request-only" },
  },

  create: { op: "createPolicy", ...TOKEN },
  read: { op: "getPolicy", arn: "policyArn", state: stateOf },
  update: [
    {
      op: "updatePolicy",
      fields: ["definition", "description", "enforcementMode"],
      input: ({ whole, declared }) => ({
        description: { optionalValue: whole.description || undefined },
        validationMode: declared.validationMode,
      }),
    },
  ],
  delete: "deletePolicy",
  list: {
    within: { op: "listPolicyEngines", at: "policyEngines", name: "policyEngineId", as: "policyEngineId" },
    op: "listPolicies",
    at: "policies",
  },
});
