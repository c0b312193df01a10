import type { MethodResponse, PutMethodResponseRequest } from "@aws-sdk/client-api-gateway";
import { listParts, METHOD_KEY, type MethodKey, partOf, statusCodesOf } from "./methods.ts";
import { entries, patch } from "./patch.ts";
import { API_AS_PARENT, apigateway } from "./service.ts";

type Spec = PutMethodResponseRequest;

export default apigateway.resource<Spec, MethodResponse, MethodKey | "statusCode">("APIMethodResponse", {
  description: "A response that a method of a REST API may give.",
  id: { key: [...METHOD_KEY, "statusCode"] },
  fields: partOf("Method"),

  create: "putMethodResponse",
  read: { op: "getMethodResponse" },
  update: [
    {
      op: "updateMethodResponse",
      fields: ["responseModels", "responseParameters"],
      input: patch<Spec>({ responseModels: entries, responseParameters: entries }),
    },
  ],
  delete: "deleteMethodResponse",
  list: listParts(({ methodResponses }) => statusCodesOf(methodResponses)),
  parent: API_AS_PARENT,
});
