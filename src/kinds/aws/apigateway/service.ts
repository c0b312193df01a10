import type { APIGateway } from "@aws-sdk/client-api-gateway";
import { awsService, gateway, goesWith, type ParentData, passRoleTo, SECOND } from "moorline";

const RESOURCES = ["ApiKey", "Authorizer", "Deployment", "Resource", "RestApi", "Stage", "VpcLink"];
const METHOD_PARTS = ["Integration", "IntegrationResponse", "Method", "MethodResponse"];

export const apigateway = awsService({
  name: "apigateway",
  sdk: () => import("@aws-sdk/client-api-gateway"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: gateway.ERRORS,
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: {
    actions: { ...gateway.httpActions([...RESOURCES, ...METHOD_PARTS]), TagResource: "PUT", UntagResource: "DELETE" },
    implied: [
      passRoleTo("apigateway"),
      {
        name: "ResourcePolicy",
        actions: ["apigateway:UpdateRestApiPolicy"],
        reason: "Setting an API's policy is checked under this action too",
      },
    ],
    leftOut:
      "A VPCLink makes an endpoint service in its caller's name. That needs elasticloadbalancing:DescribeLoadBalancers, and EC2's actions to create, describe, modify and delete VPC endpoint service configurations and their permissions.",
  },
});

/** The most items that a page may have. By default it has 25. */
export const PAGE = { limit: 500 };

/** The rules of a child's `restApiId`. */
export const WITHIN_API = { dependsOn: goesWith("apigateway", "RestAPI") };

export const WITHIN_RESOURCE = { dependsOn: goesWith("apigateway", "Resource") };

export const EACH_API = { op: "getRestApis", at: "items", with: PAGE, name: "id", as: "restApiId" } as const;

export const API_AS_PARENT: ParentData<APIGateway, object, { restApiId: string }> = {
  nameOf: (_aws, { restApiId }) => restApiId,
  readTags: async (client, restApiId) => (await client.getRestApi({ restApiId })).tags ?? {},
};
