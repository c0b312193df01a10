import type { ApiGatewayV2 } from "@aws-sdk/client-apigatewayv2";
import { awsService, gateway, goesWith, linkRoleOf, type ParentData, passRoleTo, SECOND } from "moorline";

const RESOURCES = ["Api", "ApiMapping", "Authorizer", "Deployment", "DomainName", "Integration", "Route", "Stage"];
const SETTINGS = ["AccessLogSettings", "CorsConfiguration", "RouteRequestParameter", "RouteSettings"];

export const apigatewayv2 = awsService({
  name: "apigatewayv2",
  actionPrefix: "apigateway",
  sdk: () => import("@aws-sdk/client-apigatewayv2"),
  lag: 10 * SECOND,
  partialItems: true,
  errors: gateway.ERRORS,
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: {
    actions: {
      ...gateway.httpActions([...RESOURCES, "VpcLink", ...SETTINGS]),
      ReimportApi: "PUT",
      TagResource: "POST",
      UntagResource: "DELETE",
    },
    implied: [
      passRoleTo("apigateway"),
      linkRoleOf(["ops.apigateway"], "The first domain name or VPC link creates API Gateway's role"),
      {
        name: "Tags",
        actions: ["apigateway:TagResource", "apigateway:UntagResource"],
        reason: "The tags of a stage or a VPC link are checked under these actions too",
      },
      {
        name: "Truststore",
        actions: ["apigateway:AddCertificateToDomain", "apigateway:RemoveCertificateFromDomain"],
        reason: "Mutual TLS changes the certificates of a domain name",
      },
      {
        name: "AccessLogs",
        actions: [
          "logs:CreateLogDelivery",
          "logs:DeleteLogDelivery",
          "logs:DescribeLogGroups",
          "logs:DescribeResourcePolicies",
          "logs:GetLogDelivery",
          "logs:ListLogDeliveries",
          "logs:UpdateLogDelivery",
        ],
        reason: "API Gateway sets up the delivery of a stage's access logs in its caller's name",
      },
    ],
    leftOut:
      "Access logs need logs:PutResourcePolicy, unless a policy already admits log delivery. Mutual TLS needs s3:GetObject on the truststore.",
  },
});

/** The rules of a child's `ApiId`. */
export const WITHIN_API = { dependsOn: goesWith("apigatewayv2", "API") };

export const EACH_API = { op: "getApis", at: "Items", name: "ApiId", as: "ApiId" } as const;

export const API_AS_PARENT: ParentData<ApiGatewayV2, object, { ApiId: string }> = {
  nameOf: (_aws, { ApiId }) => ApiId,
  readTags: async (client, ApiId) => (await client.getApi({ ApiId })).Tags ?? {},
};

/** For `managedBy`: the route, integration and stage that quick create makes belong to their API. */
export function quickCreate({ ApiGatewayManaged }: { ApiGatewayManaged?: boolean }): string | undefined {
  return ApiGatewayManaged ? "API Gateway" : undefined;
}

export function removedKeys(wanted: object = {}, live: object = {}): string[] {
  return Object.keys(live).filter((key) => !Object.hasOwn(wanted, key));
}

/** An update merges a map into the live one, and removes the entries that it is sent with an empty value. */
export function withRemovals<Value>(
  wanted: Record<string, Value> | undefined,
  live: Record<string, Value> | undefined,
  empty: Value,
): Record<string, Value> | undefined {
  return wanted && { ...Object.fromEntries(removedKeys(wanted, live).map((key) => [key, empty])), ...wanted };
}
