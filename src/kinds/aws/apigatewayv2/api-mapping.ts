import type { ApiMapping, CreateApiMappingRequest } from "@aws-sdk/client-apigatewayv2";
import { gateway, goesWith, paginate } from "moorline";
import { apigatewayv2 } from "./service.ts";

/** `Path` stands in for `ApiMappingId` until the mapping has been found or created. */
type Id = { DomainName: string; ApiMappingId?: string; Path?: string };

export default apigatewayv2.resource<CreateApiMappingRequest, ApiMapping, Id>("APIMapping", {
  description: "A mapping of a path under a custom domain name to a stage of an API.",
  id: {
    assigned: "ApiMappingId",
    within: ["DomainName"],
    fromSpec: (_aws, spec) => (spec.DomainName ? { DomainName: spec.DomainName, Path: pathOf(spec) } : undefined),
  },
  fields: { DomainName: { dependsOn: goesWith("apigatewayv2", "DomainName") }, ApiMappingKey: { default: "" } },

  create: "createApiMapping",
  async read({ client }, { DomainName, ApiMappingId, Path }) {
    const found = ApiMappingId
      ? await client.getApiMapping({ DomainName, ApiMappingId })
      : await gateway.findByKey(
          paginate(client, "getApiMappings", { DomainName }, "Items"),
          (each) => pathOf(each) === Path,
          "ApiMappingId",
        );
    if (found === undefined) return undefined;
    const id = { DomainName, ApiMappingId: found.ApiMappingId };
    return { id, arn: undefined, spec: { ...found, DomainName }, status: found };
  },
  update: [{ op: "updateApiMapping", fields: ["ApiId", "ApiMappingKey", "Stage"], send: "all" }],
  delete: "deleteApiMapping",
  list: {
    op: "getApiMappings",
    at: "Items",
    within: { op: "getDomainNames", at: "Items", name: "DomainName", as: "DomainName" },
  },
  parent: {
    nameOf: (_aws, { DomainName }) => DomainName,
    readTags: async (client, DomainName) => (await client.getDomainName({ DomainName })).Tags ?? {},
  },
});

function pathOf({ ApiMappingKey = "" }: { ApiMappingKey?: string }): string {
  return `/${ApiMappingKey}`;
}
