import type { Method, PutMethodRequest } from "@aws-sdk/client-api-gateway";
import { gateway } from "moorline";
import { listParts, METHOD_KEY, type MethodKey } from "./methods.ts";
import { entries, itemsByValue, patch } from "./patch.ts";
import { API_AS_PARENT, apigateway, WITHIN_API, WITHIN_RESOURCE } from "./service.ts";

type Spec = PutMethodRequest;

export default apigateway.resource<Spec, Method, MethodKey>("Method", {
  description: "An HTTP method of a resource in a REST API.",
  id: { key: [...METHOD_KEY] },
  fields: {
    restApiId: WITHIN_API,
    resourceId: WITHIN_RESOURCE,
    apiKeyRequired: { default: false, protects: true },
    authorizationScopes: { unordered: true, protects: gateway.mayUseAuthorizer },
    authorizerId: { default: "", protects: gateway.mayUseAuthorizer },
    operationName: { default: "" },
    requestModels: { protects: true },
    requestValidatorId: { default: "", protects: true },
  },

  create: "putMethod",
  read: { op: "getMethod", map: withoutCredentials },
  update: [
    {
      op: "updateMethod",
      fields: "others",
      input: patch<Spec>({ authorizationScopes: itemsByValue, requestModels: entries, requestParameters: entries }),
    },
  ],
  delete: "deleteMethod",
  list: listParts(() => [{}]),
  parent: API_AS_PARENT,
});

/** Status repeats the integration, and must not show the parameters that are sensitive there. */
function withoutCredentials({ methodIntegration }: Method): { status?: Method } {
  if (!gateway.hasCredential(methodIntegration?.requestParameters ?? {})) return {};
  return { status: { methodIntegration: { ...methodIntegration, requestParameters: undefined } } };
}
