import type { ApiKey, CreateApiKeyRequest, StageKey } from "@aws-sdk/client-api-gateway";
import { gateway } from "moorline";
import { itemsByValue, type Patcher, patch } from "./patch.ts";
import { apigateway, PAGE } from "./service.ts";

type Spec = CreateApiKeyRequest;

/** A reply and a patch spell a stage as `API/STAGE`. */
const stages: Patcher = (_path, wanted, live) => itemsByValue("/stages", namesOf(wanted), namesOf(live));

export default apigateway.resource<Spec, ApiKey, "id">("APIKey", {
  description: "A key by which API Gateway tells the clients of REST and WebSocket APIs apart.",
  id: { assigned: "id", scan: {} },
  arn: (aws, { id }) => gateway.arnOf(aws, `/apikeys/${id}`),
  // Clients hold the value that AWS has generated.
  lasting: true,
  fields: {
    customerId: { default: "" },
    description: { default: "" },
    enabled: { default: false },
    generateDistinctId: { writeOnly: "request-only" },
    stageKeys: { unordered: true },
  },

  create: "createApiKey",
  read: {
    op: "getApiKey",
    idAs: "apiKey",
    map: ({ stageKeys = [] }) => ({ spec: { stageKeys: stageKeys.map(stageKeyOf), value: undefined } }),
  },
  update: [
    {
      op: "updateApiKey",
      idAs: "apiKey",
      fields: ["customerId", "description", "enabled", "name", "stageKeys"],
      input: patch<Spec>({ stageKeys: stages }),
    },
  ],
  delete: { op: "deleteApiKey", idAs: "apiKey" },
  list: { op: "getApiKeys", at: "items", with: PAGE },
});

function namesOf(keys: unknown = []): string[] {
  return (keys as StageKey[]).map(({ restApiId, stageName }) => `${restApiId}/${stageName}`);
}

function stageKeyOf(name: string): StageKey {
  const [restApiId, stageName] = name.split("/");
  return { restApiId, stageName };
}
