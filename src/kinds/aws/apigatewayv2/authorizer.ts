import type { Authorizer, CreateAuthorizerRequest } from "@aws-sdk/client-apigatewayv2";
import { gateway, paginate } from "moorline";
import { API_AS_PARENT, apigatewayv2, EACH_API, WITHIN_API } from "./service.ts";

/** `Name` stands in for `AuthorizerId` until the authorizer has been found or created. */
type Id = { ApiId: string; AuthorizerId?: string; Name?: string };

export default apigatewayv2.resource<CreateAuthorizerRequest, Authorizer, Id>("Authorizer", {
  description: "An authorizer, which checks requests to an HTTP or WebSocket API by a JWT or a Lambda function.",
  id: {
    assigned: "AuthorizerId",
    within: ["ApiId"],
    fromSpec: (_aws, { ApiId, Name }) => (ApiId && Name ? { ApiId, Name } : undefined),
  },
  fields: {
    ApiId: WITHIN_API,
    AuthorizerCredentialsArn: { default: "", namesPrincipal: true },
    EnableSimpleResponses: { default: false },
    IdentitySource: { unordered: true },
    "JwtConfiguration.Audience": { unordered: true, protects: true },
  },

  create: "createAuthorizer",
  async read({ client }, { ApiId, AuthorizerId, Name }) {
    const found = AuthorizerId
      ? await client.getAuthorizer({ ApiId, AuthorizerId })
      : await gateway.findByKey(
          paginate(client, "getAuthorizers", { ApiId }, "Items"),
          (each) => each.Name === Name,
          "AuthorizerId",
        );
    if (found === undefined) return undefined;
    return {
      id: { ApiId, AuthorizerId: found.AuthorizerId },
      arn: undefined,
      spec: { ...found, ApiId },
      status: found,
    };
  },
  update: [{ op: "updateAuthorizer", fields: "others" }],
  delete: "deleteAuthorizer",
  list: { op: "getAuthorizers", at: "Items", within: EACH_API },
  parent: API_AS_PARENT,
});
