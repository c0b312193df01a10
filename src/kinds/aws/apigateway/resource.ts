import type { APIGateway, CreateResourceRequest, Resource } from "@aws-sdk/client-api-gateway";
import { assertNoBlockers, collect, gateway, paginate } from "moorline";
import { patch } from "./patch.ts";
import { API_AS_PARENT, apigateway, EACH_API, PAGE, WITHIN_API, WITHIN_RESOURCE } from "./service.ts";

/** `place` stands in for `id` until the resource has been found or created. */
type Id = { restApiId: string; id?: string; place?: string };

export default apigateway.resource<CreateResourceRequest, Resource, Id>("Resource", {
  description: "One segment of a path in a REST API.",
  id: {
    assigned: "id",
    within: ["restApiId"],
    fromSpec: (_aws, { restApiId, parentId, pathPart }) =>
      restApiId && parentId && pathPart ? { restApiId, place: placeOf({ parentId, pathPart }) } : undefined,
  },
  fields: { restApiId: WITHIN_API, parentId: WITHIN_RESOURCE },

  create: "createResource",
  async read({ client }, { restApiId, id, place }) {
    const found = id
      ? await client.getResource({ restApiId, resourceId: id })
      : await gateway.findByKey(resourcesOf(client, restApiId), (each) => placeOf(each) === place, "id");
    if (found === undefined) return undefined;
    const undeletable = found.parentId ? undefined : "The root resource goes only with its API";
    return {
      id: { restApiId, id: found.id },
      arn: undefined,
      spec: { ...found, restApiId },
      status: found,
      undeletable,
    };
  },
  update: [{ op: "updateResource", idAs: "resourceId", fields: ["parentId", "pathPart"], input: patch() }],
  async delete({ client }, { restApiId, id }) {
    const children = (await collect(resourcesOf(client, restApiId))).filter(({ parentId }) => parentId === id);
    const paths = children.map(({ path = "" }) => path);
    assertNoBlockers(paths, "AWS would also delete the resources", "Delete or move them first");
    await client.deleteResource({ restApiId, resourceId: id });
  },
  list: {
    op: "getResources",
    at: "items",
    with: PAGE,
    within: EACH_API,
    managedBy: ({ parentId }) => (parentId ? undefined : "API Gateway"),
  },
  parent: API_AS_PARENT,
});

function placeOf({ parentId, pathPart }: Resource): string {
  return `${parentId}/${pathPart}`;
}

function resourcesOf(client: APIGateway, restApiId: string): AsyncIterable<Resource> {
  return paginate(client, "getResources", { ...PAGE, restApiId }, "items");
}
