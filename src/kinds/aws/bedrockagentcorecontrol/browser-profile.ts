import type { CreateBrowserProfileRequest, GetBrowserProfileResponse } from "@aws-sdk/client-bedrock-agentcore-control";
import { agentcore, TOKEN } from "./service.ts";

export default agentcore.resource<CreateBrowserProfileRequest, GetBrowserProfileResponse, "profileId">(
  "BrowserProfile",
  {
    description: "The cookies and local storage that sessions of an AgentCore browser save and reuse.",
    id: { assigned: "profileId", scan: {} },
    lasting: true,

    create: { op: "createBrowserProfile", ...TOKEN },
    read: {
      op: "getBrowserProfile",
      arn: "profileArn",
      state: { at: "status", ready: ["READY"], deleting: ["DELETING"], gone: ["DELETED"] },
    },
    delete: "deleteBrowserProfile",
    list: { op: "listBrowserProfiles", at: "profileSummaries" },
  },
);
