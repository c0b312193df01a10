import type { CreateGatewayRequest, GetGatewayResponse } from "@aws-sdk/client-bedrock-agentcore-control";
import { nameMatching, STORES_WITH_KEY, uses } from "moorline";
import { agentcore, stateOf, TOKEN } from "./service.ts";
import { replacementOf } from "./updates.ts";

const READ_ONLY = ["gatewayId", "gatewayUrl", "webAclArn"];

export default agentcore.resource<CreateGatewayRequest, GetGatewayResponse, "gatewayId">("Gateway", {
  description: "An AgentCore gateway, which offers APIs and functions to agents as MCP tools.",
  id: { assigned: "gatewayId", scan: {} },
  address: (_aws, { gatewayId }) => ({ gatewayIdentifier: gatewayId }),
  fields: {
    name: { immutable: true },
    protocolType: { immutable: true },
    description: { whenOmitted: "clear" },
    exceptionLevel: { whenOmitted: "clear" },
    // An interceptor may be what authorizes a call.
    interceptorConfigurations: { protects: true },
    kmsKeyArn: { dependsOn: STORES_WITH_KEY },
    "policyEngineConfiguration.arn": {
      dependsOn: uses("bedrockagentcorecontrol", "PolicyEngine", nameMatching(/^policy-engine\/(.+)$/)),
    },
  },

  create: { op: "createGateway", ...TOKEN, omitEmpty: ["interceptorConfigurations"] },
  read: { op: "getGateway", arn: "gatewayArn", state: stateOf },
  update: [
    {
      fields: "others",
      async write({ client }, { gatewayId: gatewayIdentifier }, change) {
        const wanted = replacementOf(change, await client.getGateway({ gatewayIdentifier }), READ_ONLY);
        const hasJwt = wanted.authorizerType === "CUSTOM_JWT" || change.declared.authorizerConfiguration;
        const authorizerConfiguration = hasJwt ? wanted.authorizerConfiguration : undefined;
        return client.updateGateway({ ...wanted, authorizerConfiguration, gatewayIdentifier });
      },
    },
  ],
  delete: "deleteGateway",
  list: { op: "listGateways", at: "items" },
});
