import type { IntegrationResponse, PutIntegrationResponseRequest } from "@aws-sdk/client-api-gateway";
import { listParts, METHOD_KEY, type MethodKey, partOf, statusCodesOf } from "./methods.ts";
import { entries, patch } from "./patch.ts";
import { API_AS_PARENT, apigateway } from "./service.ts";

type Spec = PutIntegrationResponseRequest;

export default apigateway.resource<Spec, IntegrationResponse, MethodKey | "statusCode">("APIIntegrationResponse", {
  description: "A mapping of a backend's replies to a response of a method in a REST API.",
  id: { key: [...METHOD_KEY, "statusCode"] },
  createIsUpsert: true,
  fields: { ...partOf("Integration"), contentHandling: { whenOmitted: "clear" }, selectionPattern: { default: "" } },

  create: "putIntegrationResponse",
  read: { op: "getIntegrationResponse" },
  update: [
    {
      op: "updateIntegrationResponse",
      fields: "others",
      input: patch<Spec>({ responseParameters: entries, responseTemplates: entries }),
    },
  ],
  delete: "deleteIntegrationResponse",
  list: listParts(({ methodIntegration }) => statusCodesOf(methodIntegration?.integrationResponses)),
  parent: API_AS_PARENT,
});
