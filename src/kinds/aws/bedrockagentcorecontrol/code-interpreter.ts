import type {
  CreateCodeInterpreterRequest,
  GetCodeInterpreterResponse,
} from "@aws-sdk/client-bedrock-agentcore-control";
import { agentcore, TOKEN, TOOL_STATES } from "./service.ts";

export default agentcore.resource<CreateCodeInterpreterRequest, GetCodeInterpreterResponse, "codeInterpreterId">(
  "CodeInterpreter",
  {
    description: "A custom AgentCore code interpreter, in which agents run code.",
    id: { assigned: "codeInterpreterId", scan: {} },
    fields: {
      "networkConfiguration.vpcConfig.securityGroups": { unordered: true },
      "networkConfiguration.vpcConfig.subnets": { unordered: true },
    },

    create: { op: "createCodeInterpreter", ...TOKEN },
    read: { op: "getCodeInterpreter", arn: "codeInterpreterArn", state: TOOL_STATES },
    delete: "deleteCodeInterpreter",
    list: { op: "listCodeInterpreters", at: "codeInterpreterSummaries", with: { type: "CUSTOM" } },
  },
);
