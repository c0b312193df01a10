/* What a method, its integration and their responses share. */
import type { APIGateway, Method, Resource } from "@aws-sdk/client-api-gateway";
import { type Aws, gateway, goesWith, type Listed, listAll, paginate, type StringMap, unless } from "moorline";
import { PAGE, WITHIN_API, WITHIN_RESOURCE } from "./service.ts";

export const METHOD_KEY = ["restApiId", "resourceId", "httpMethod"] as const;

export type MethodKey = (typeof METHOD_KEY)[number];

/** The rules of the key of a part that AWS deletes with its method, or with its integration. */
export function partOf(kind: "Method" | "Integration"): Record<MethodKey, typeof WITHIN_API> {
  const dependsOn = goesWith("apigateway", kind, (name, { restAPIID, resourceID }) => ({
    name,
    within: [restAPIID, resourceID].filter((id) => typeof id === "string"),
  }));
  return { restApiId: WITHIN_API, resourceId: WITHIN_RESOURCE, httpMethod: { dependsOn } };
}

/** Makes a kind's `list`. For each part that a method has, `partsOf` gives the adoption fields beyond the method's. */
export function listParts(partsOf: (method: Method) => StringMap[]): (aws: Aws<APIGateway>) => AsyncIterable<Listed> {
  return async function* ({ client }) {
    for await (const { id: restAPIID = "" } of paginate(client, "getRestApis", PAGE, "items")) {
      for (const { id: resourceID = "", resourceMethods = {} } of await resourcesOf(client, restAPIID))
        yield* Object.entries(resourceMethods).flatMap(([httpMethod, method]) =>
          partsOf(method).map((part) => ({ fields: { resourceID, httpMethod, restAPIID, ...part } })),
        );
    }
  };
}

export function statusCodesOf(responses: object = {}): StringMap[] {
  return Object.keys(responses).map((statusCode) => ({ statusCode }));
}

async function resourcesOf(client: APIGateway, restApiId: string): Promise<Resource[]> {
  const request = { ...PAGE, restApiId, embed: ["methods"] };
  return (await unless(gateway.NOT_FOUND, listAll(client, "getResources", request, "items"))) ?? [];
}
