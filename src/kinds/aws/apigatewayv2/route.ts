import type { ApiGatewayV2, CreateRouteRequest, Route } from "@aws-sdk/client-apigatewayv2";
import { type Aws, type AwsChange, gateway, paginate, unless } from "moorline";
import { API_AS_PARENT, apigatewayv2, EACH_API, quickCreate, removedKeys, WITHIN_API } from "./service.ts";

type Spec = CreateRouteRequest;
/** `RouteKey` stands in for `RouteId` until the route has been found or created. */
type Id = { ApiId: string; RouteId?: string; RouteKey?: string };

export default apigatewayv2.resource<Spec, Route, Id>("Route", {
  description: "A route, which leads requests of an HTTP or WebSocket API to an integration.",
  id: {
    assigned: "RouteId",
    within: ["ApiId"],
    fromSpec: (_aws, { ApiId, RouteKey }) => (ApiId && RouteKey ? { ApiId, RouteKey } : undefined),
  },
  fields: {
    ApiId: WITHIN_API,
    ApiKeyRequired: { default: false, protects: true },
    AuthorizationScopes: { unordered: true, protects: gateway.mayUseAuthorizer },
    AuthorizationType: { default: "NONE", protects: true },
    AuthorizerId: { default: "", protects: gateway.mayUseAuthorizer },
    ModelSelectionExpression: { default: "", protects: true },
    OperationName: { default: "" },
    RequestModels: { protects: true },
    "RequestParameters.Required": { default: false },
    RouteResponseSelectionExpression: { default: "" },
    Target: { default: "" },
  },
  // A reference gives only the integration's id.
  resolveNames: async (_aws, { Target }) =>
    Target && !Target.includes("/") ? { Target: `integrations/${Target}` } : {},

  create: "createRoute",
  async read({ client }, { ApiId, RouteId, RouteKey }) {
    const route = RouteId
      ? await client.getRoute({ ApiId, RouteId })
      : await gateway.findByKey(
          paginate(client, "getRoutes", { ApiId }, "Items"),
          (each) => each.RouteKey === RouteKey,
          "RouteId",
        );
    return route && { id: { ApiId, RouteId: route.RouteId }, arn: undefined, spec: { ...route, ApiId }, status: route };
  },
  update: [
    {
      op: "updateRoute",
      fields: "others",
      // AWS checks an authorizer against the type in the same request.
      input: ({ changed, whole }) => (changed.AuthorizerId ? { AuthorizationType: whole.AuthorizationType } : {}),
    },
    { fields: ["RequestParameters"], write: writeParameters },
  ],
  delete: "deleteRoute",
  list: { op: "getRoutes", at: "Items", within: EACH_API, managedBy: quickCreate },
  parent: API_AS_PARENT,
});

async function writeParameters({ client }: Aws<ApiGatewayV2>, id: Id, change: AwsChange<Spec>): Promise<void> {
  const route = { ApiId: id.ApiId, RouteId: id.RouteId };
  const { RequestParameters = {} } = change.changed;
  if (Object.keys(RequestParameters).length > 0) await client.updateRoute({ ...route, RequestParameters });
  for (const RequestParameterKey of removedKeys(RequestParameters, change.observed.RequestParameters))
    await unless(gateway.NOT_FOUND, client.deleteRouteRequestParameter({ ...route, RequestParameterKey }));
}
