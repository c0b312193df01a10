import type { CreateBrowserRequest, GetBrowserResponse } from "@aws-sdk/client-bedrock-agentcore-control";
import { agentcore, TOKEN, TOOL_STATES } from "./service.ts";

export default agentcore.resource<CreateBrowserRequest, GetBrowserResponse, "browserId">("Browser", {
  description: "A custom AgentCore browser, in which agents use web pages.",
  id: { assigned: "browserId", scan: {} },
  fields: {
    "networkConfiguration.vpcConfig.securityGroups": { unordered: true },
    "networkConfiguration.vpcConfig.subnets": { unordered: true },
  },

  create: { op: "createBrowser", ...TOKEN },
  read: { op: "getBrowser", arn: "browserArn", state: TOOL_STATES },
  delete: "deleteBrowser",
  list: { op: "listBrowsers", at: "browserSummaries", with: { type: "CUSTOM" } },
});
