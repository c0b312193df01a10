import type { CreateRestApiRequest, RestApi } from "@aws-sdk/client-api-gateway";
import { gateway, parseJson, policyDocument, samePolicy, Terminal } from "moorline";
import { itemsByPath, itemsByValue, members, type Patcher, patch, scalar } from "./patch.ts";
import { apigateway, PAGE } from "./service.ts";

type Spec = CreateRestApiRequest;

const API_ARN = /arn:[\w-]+:execute-api:[\w-]+:\d+:\w+\//g;

/** An API has one endpoint type, which can only be replaced. */
const endpointType: Patcher = (path, wanted, live) => {
  if (Object(wanted).length !== 1) throw new Terminal("spec.endpointConfiguration.types must have one type");
  return scalar(`${path}/0`, Object(wanted)[0], Object(live)[0]);
};

export default apigateway.resource<Spec, RestApi, "id">("RestAPI", {
  description: "A REST API of Amazon API Gateway.",
  id: { assigned: "id", scan: {} },
  arn: (aws, { id }) => gateway.arnOf(aws, `/restapis/${id}`),
  fields: {
    apiKeySource: { default: "HEADER" },
    binaryMediaTypes: { unordered: true },
    cloneFrom: { writeOnly: true },
    description: { default: "" },
    disableExecuteApiEndpoint: { default: false, protects: true },
    "endpointConfiguration.vpcEndpointIds": { unordered: true },
    minimumCompressionSize: { whenOmitted: "clear" },
    // An API without a policy admits everybody, so even one that only grants is a guard.
    policy: { ...policyDocument, default: "", protects: true, matches: isExpansionOf },
  },

  create: "createRestApi",
  read: {
    op: "getRestApi",
    idAs: "restApiId",
    state: { at: "apiStatus", ready: ["AVAILABLE"], failed: ["FAILED"], reason: "apiStatusMessage" },
    map: ({ policy }) => ({ spec: { policy: policy && unescaped(policy) } }),
  },
  update: [
    {
      op: "updateRestApi",
      idAs: "restApiId",
      fields: "others",
      input: patch<Spec>({
        binaryMediaTypes: itemsByPath,
        endpointConfiguration: members({ types: endpointType, vpcEndpointIds: itemsByValue }),
      }),
    },
  ],
  delete: { op: "deleteRestApi", idAs: "restApiId" },
  list: { op: "getRestApis", at: "items", with: PAGE },
});

/** AWS returns a policy as the inside of a JSON string. */
function unescaped(policy: string): string {
  return String(parseJson(`"${policy}"`) ?? policy);
}

/** AWS replaces the shorthand `execute-api:/` by the API's ARN. */
function isExpansionOf(declared: string, observed: string): boolean {
  const expansions = (observed.match(API_ARN) ?? []).map((arn) => declared.replaceAll('"execute-api:/', `"${arn}`));
  return [...new Set(expansions)].some((policy) => samePolicy(policy, observed));
}
