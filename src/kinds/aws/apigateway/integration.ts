import type { Integration, PutIntegrationRequest } from "@aws-sdk/client-api-gateway";
import { gateway, uses } from "moorline";
import { listParts, METHOD_KEY, type MethodKey, partOf } from "./methods.ts";
import { entries, itemsByPath, members, patch, scalar } from "./patch.ts";
import { API_AS_PARENT, apigateway } from "./service.ts";

type Spec = PutIntegrationRequest;

export default apigateway.resource<Spec, Integration, MethodKey>("Integration", {
  description: "The backend of a method in a REST API.",
  id: { key: [...METHOD_KEY] },
  createIsUpsert: true,
  fields: {
    ...partOf("Method"),
    // A cache that lost a key would give one caller the reply for another.
    cacheKeyParameters: { unordered: true, protects: true },
    connectionId: { dependsOn: uses("apigateway", "VPCLink") },
    connectionType: { default: "INTERNET", protects: true },
    contentHandling: { whenOmitted: "clear" },
    credentials: { default: "", namesPrincipal: true },
    requestParameters: { sensitive: gateway.hasCredential },
    responseTransferMode: { default: "BUFFERED" },
    timeoutInMillis: { default: 29_000 },
    "tlsConfig.insecureSkipVerification": { default: false },
  },

  create: "putIntegration",
  read: {
    op: "getIntegration",
    // A reply and a patch say `httpMethod` for the method that the backend is called with.
    map: (item, _aws, { httpMethod }) => ({ spec: { httpMethod, integrationHttpMethod: item.httpMethod } }),
  },
  update: [
    {
      op: "updateIntegration",
      fields: "others",
      input: patch<Spec>({
        cacheKeyParameters: itemsByPath,
        integrationHttpMethod: (_path, wanted, live) => scalar("/httpMethod", wanted, live),
        requestParameters: entries,
        requestTemplates: entries,
        tlsConfig: members(),
      }),
    },
  ],
  delete: "deleteIntegration",
  list: listParts(({ methodIntegration }) => (methodIntegration ? [{}] : [])),
  parent: API_AS_PARENT,
});
