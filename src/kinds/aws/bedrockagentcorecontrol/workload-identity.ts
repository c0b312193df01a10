import type {
  BedrockAgentCoreControl,
  CreateWorkloadIdentityRequest,
  GetWorkloadIdentityResponse,
} from "@aws-sdk/client-bedrock-agentcore-control";
import { unless } from "moorline";
import { agentcore } from "./service.ts";

export default agentcore.resource<CreateWorkloadIdentityRequest, GetWorkloadIdentityResponse, "name">(
  "WorkloadIdentity",
  {
    description: "The identity under which an agent gets tokens from AgentCore Identity.",
    id: "name",
    fields: { allowedResourceOauth2ReturnUrls: { unordered: true } },

    create: "createWorkloadIdentity",
    read: { op: "getWorkloadIdentity", arn: "workloadIdentityArn", uid: "createdTime" },
    update: [{ op: "updateWorkloadIdentity", fields: ["allowedResourceOauth2ReturnUrls"] }],
    delete: "deleteWorkloadIdentity",
    list: {
      op: "listWorkloadIdentities",
      at: "workloadIdentities",
      managedBy: ({ name = "" }, { client }) => managerOf(client, name),
    },
  },
);

/** Each runtime and gateway gets an identity that is named by its id. */
async function managerOf(client: BedrockAgentCoreControl, name: string): Promise<string | undefined> {
  if (!/-[a-zA-Z0-9]{10}$/.test(name)) return undefined;
  const none = ["ResourceNotFoundException", "ValidationException"];
  const owner =
    (await unless(none, client.getAgentRuntime({ agentRuntimeId: name }))) ??
    (await unless(none, client.getGateway({ gatewayIdentifier: name })));
  return owner && "Bedrock AgentCore";
}
