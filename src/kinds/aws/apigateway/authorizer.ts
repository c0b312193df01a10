import type { APIGateway, Authorizer, CreateAuthorizerRequest } from "@aws-sdk/client-api-gateway";
import { collect, eachItem, gateway, paginate, unless } from "moorline";
import { itemsByValue, patch } from "./patch.ts";
import { API_AS_PARENT, apigateway, PAGE, WITHIN_API } from "./service.ts";

type Spec = CreateAuthorizerRequest;
/** `name` stands in for `id` until the authorizer has been found or created. */
type Id = { restApiId: string; id?: string; name?: string };

export default apigateway.resource<Spec, Authorizer, Id>("Authorizer", {
  description: "An authorizer, which checks requests to a REST API by a Lambda function or a Cognito user pool.",
  id: {
    assigned: "id",
    within: ["restApiId"],
    fromSpec: (_aws, { restApiId, name }) => (restApiId && name ? { restApiId, name } : undefined),
  },
  fields: {
    restApiId: WITHIN_API,
    authorizerCredentials: { default: "", namesPrincipal: true },
    identityValidationExpression: { default: "", protects: true },
    providerARNs: { unordered: true },
  },

  create: "createAuthorizer",
  async read({ client }, { restApiId, id, name }) {
    const found = id
      ? await client.getAuthorizer({ restApiId, authorizerId: id })
      : await gateway.findByKey(authorizersOf(client, restApiId), (each) => each.name === name, "id");
    return found && { id: { restApiId, id: found.id }, arn: undefined, spec: { ...found, restApiId }, status: found };
  },
  update: [
    {
      op: "updateAuthorizer",
      idAs: "authorizerId",
      fields: "others",
      input: patch<Spec>({ providerARNs: itemsByValue }),
    },
  ],
  delete: { op: "deleteAuthorizer", idAs: "authorizerId" },
  async *list({ client }) {
    for await (const { id: restAPIID = "" } of paginate(client, "getRestApis", PAGE, "items")) {
      const authorizers = (await unless(gateway.NOT_FOUND, collect(authorizersOf(client, restAPIID)))) ?? [];
      yield* authorizers.map(({ id = "" }) => ({ fields: { id, restAPIID } }));
    }
  },
  parent: API_AS_PARENT,
});

/** The SDK has no paginator for this call. */
function authorizersOf(client: APIGateway, restApiId: string): AsyncIterable<Authorizer> {
  return eachItem(
    (position) => client.getAuthorizers({ ...PAGE, restApiId, position }),
    ({ items, position }) => [items, position],
  );
}
