import type { CreateGatewayTargetRequest, GetGatewayTargetResponse } from "@aws-sdk/client-bedrock-agentcore-control";
import { asJsonObject, canonical, type Json, jsonText, mapValues, parseJson } from "moorline";
import { agentcore, arnIn, stateOf, TOKEN } from "./service.ts";
import { replacementOf, withoutEmpty } from "./updates.ts";

/** ACK reads a schema's keywords in any case, and the SDK would drop all but its own spelling. */
function schemaOf(value: Json): Json {
  const entries = Object.entries(asJsonObject(value)).flatMap(([key, member = null]): [string, Json][] => {
    const keyword = key.toLowerCase();
    if (member === null) return [];
    if (keyword === "items") return [[keyword, schemaOf(member)]];
    if (keyword === "properties") return [[keyword, mapValues(asJsonObject(member), (each) => schemaOf(each ?? null))]];
    return ["type", "description", "required"].includes(keyword) ? [[keyword, member]] : [];
  });
  return Object.fromEntries(entries);
}

const parse = (text: string): Json => schemaOf(parseJson(text) ?? null);
const TOOL_SCHEMA = {
  validate: jsonText.validate,
  normalize: (text: Json) => canonical(parse(String(text))),
  text: { ...jsonText.text, parse },
};

const READ_ONLY = ["authorizationData", "lastSynchronizedAt", "privateEndpointManagedResources", "protocolType"];

export default agentcore.resource<
  CreateGatewayTargetRequest,
  GetGatewayTargetResponse,
  "gatewayIdentifier" | "targetId"
>("GatewayTarget", {
  description: "An API, a function or an MCP server whose tools an AgentCore gateway offers.",
  // It takes no tags, so a deletion could not find what a lost create has made.
  id: { assigned: "targetId", recovery: "manual", within: ["gatewayIdentifier"] },
  parent: { nameOf: (aws, { gatewayIdentifier }) => arnIn(aws, `gateway/${gatewayIdentifier}`) },
  fields: {
    description: { whenOmitted: "clear" },
    "targetConfiguration.mcp.lambda.toolSchema.inlinePayload.inputSchema": TOOL_SCHEMA,
    "targetConfiguration.mcp.lambda.toolSchema.inlinePayload.outputSchema": TOOL_SCHEMA,
    credentialProviderConfigurations: { protects: true },
    metadataConfiguration: {
      members: {
        allowedQueryParameters: { unordered: true },
        allowedRequestHeaders: { unordered: true },
        allowedResponseHeaders: { unordered: true },
      },
    },
  },

  create: { op: "createGatewayTarget", ...TOKEN },
  read: { op: "getGatewayTarget", state: stateOf },
  update: [
    {
      fields: "others",
      async write({ client }, id, change) {
        const wanted = replacementOf(change, await client.getGatewayTarget(id), READ_ONLY);
        const metadata = withoutEmpty(wanted.metadataConfiguration ?? {});
        const metadataConfiguration = Object.keys(metadata).length > 0 ? metadata : undefined;
        return client.updateGatewayTarget({ ...wanted, metadataConfiguration, ...id });
      },
    },
  ],
  delete: "deleteGatewayTarget",
  list: {
    within: { op: "listGateways", at: "items", name: "gatewayId", as: "gatewayIdentifier" },
    op: "listGatewayTargets",
    at: "items",
  },
});
