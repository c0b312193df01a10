import type {
  CreateOriginRequestPolicyRequest,
  CreateOriginRequestPolicyResult,
  OriginRequestPolicy,
} from "@aws-sdk/client-cloudfront";
import { writeResult } from "moorline";
import { counted } from "./config.ts";
import { cloudfront, ETAG, listed } from "./service.ts";

type Status = OriginRequestPolicy & CreateOriginRequestPolicyResult;

export default cloudfront.resource<CreateOriginRequestPolicyRequest, Status, "Id">("OriginRequestPolicy", {
  description: "A CloudFront origin request policy: which headers, cookies and query strings reach the origin.",
  id: { assigned: "Id" },
  arn: "origin-request-policy/{Id}",
  modelOnly: true,
  revision: ETAG,
  errors: { absent: ["NoSuchOriginRequestPolicy"], terminal: [/^TooMany\w+InOriginRequestPolicy:/] },
  fields: {
    "OriginRequestPolicyConfig.Comment": { default: "" },
    "OriginRequestPolicyConfig.CookiesConfig.Cookies.Items": { unordered: true },
    "OriginRequestPolicyConfig.HeadersConfig.Headers.Items": { unordered: true },
    "OriginRequestPolicyConfig.QueryStringsConfig.QueryStrings.Items": { unordered: true },
  },
  status: { Location: { issuedWith: true } },

  async create({ client }, spec) {
    const { OriginRequestPolicy, Location } = await client.createOriginRequestPolicy(counted(spec));
    return writeResult({ id: { Id: OriginRequestPolicy?.Id }, status: { Location } });
  },
  read: { op: "getOriginRequestPolicy", map: ({ OriginRequestPolicy: policy }) => ({ spec: policy, status: policy }) },
  update: [
    { op: "updateOriginRequestPolicy", fields: ["OriginRequestPolicyConfig"], input: ({ whole }) => counted(whole) },
  ],
  delete: "deleteOriginRequestPolicy",
  list: ({ client }) =>
    listed(
      async (Marker) => (await client.listOriginRequestPolicies({ Type: "custom", Marker })).OriginRequestPolicyList,
      ({ OriginRequestPolicy }) => OriginRequestPolicy?.Id,
    ),
});
