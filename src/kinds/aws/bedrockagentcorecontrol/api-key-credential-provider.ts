import type {
  CreateApiKeyCredentialProviderRequest,
  GetApiKeyCredentialProviderResponse,
} from "@aws-sdk/client-bedrock-agentcore-control";
import { agentcore } from "./service.ts";

export default agentcore.resource<CreateApiKeyCredentialProviderRequest, GetApiKeyCredentialProviderResponse, "name">(
  "APIKeyCredentialProvider",
  {
    description: "An API key that AgentCore Identity keeps for agents and gateways.",
    id: "name",
    // An imported manifest cannot have the key.
    fields: { apiKey: { required: false } },

    create: "createApiKeyCredentialProvider",
    read: { op: "getApiKeyCredentialProvider", arn: "credentialProviderArn", uid: "createdTime" },
    update: [{ op: "updateApiKeyCredentialProvider", fields: ["apiKey"] }],
    delete: "deleteApiKeyCredentialProvider",
    list: { op: "listApiKeyCredentialProviders", at: "credentialProviders" },
  },
);
