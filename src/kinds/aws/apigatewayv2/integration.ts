import type { CreateIntegrationRequest, Integration } from "@aws-sdk/client-apigatewayv2";
import { type AwsChange, filterEntries, gateway, uses } from "moorline";
import { API_AS_PARENT, apigatewayv2, EACH_API, quickCreate, WITHIN_API, withRemovals } from "./service.ts";

type Spec = CreateIntegrationRequest;

export default apigatewayv2.resource<Spec, Integration, "ApiId" | "IntegrationId">("Integration", {
  description: "An integration, which connects routes of an HTTP or WebSocket API to a backend.",
  id: { assigned: "IntegrationId", within: ["ApiId"] },
  fields: {
    ApiId: WITHIN_API,
    ConnectionId: { dependsOn: uses("apigatewayv2", "VPCLink") },
    ConnectionType: { default: "INTERNET", protects: true },
    CredentialsArn: { default: "", namesPrincipal: true },
    Description: { default: "" },
    RequestParameters: { sensitive: gateway.hasCredential },
    TemplateSelectionExpression: { default: "" },
    // Without it, a private integration speaks plain HTTP.
    TlsConfig: { whenOmitted: "clear", protects: true },
  },

  create: "createIntegration",
  read: {
    op: "getIntegration",
    // A status code whose mappings were removed is still shown, with none.
    map: ({ ResponseParameters = {} }) => ({
      spec: { ResponseParameters: filterEntries(ResponseParameters, (_code, each) => Object.keys(each).length > 0) },
    }),
  },
  update: [{ op: "updateIntegration", fields: "others", input: inputOf }],
  delete: "deleteIntegration",
  list: { op: "getIntegrations", at: "Items", within: EACH_API, managedBy: quickCreate },
  parent: API_AS_PARENT,
});

/** AWS checks each update against the type and subtype that it names, and a subtype has required parameters. */
function inputOf({ changed, whole, observed }: AwsChange<Spec>): Partial<Spec> {
  const { IntegrationType, IntegrationSubtype } = whole;
  const { RequestParameters } = IntegrationSubtype ? whole : changed;
  return {
    IntegrationType,
    IntegrationSubtype,
    RequestParameters: withRemovals(RequestParameters, observed.RequestParameters, ""),
    ResponseParameters: withRemovals(changed.ResponseParameters, observed.ResponseParameters, {}),
    ...("TlsConfig" in changed && { TlsConfig: changed.TlsConfig?.ServerNameToVerify ? changed.TlsConfig : {} }),
  };
}
