import type { CachePolicy, CreateCachePolicyRequest, GetCachePolicyResult } from "@aws-sdk/client-cloudfront";
import { counted } from "./config.ts";
import { cloudfront, ETAG, listed } from "./service.ts";

const KEY = "CachePolicyConfig.ParametersInCacheKeyAndForwardedToOrigin";

export default cloudfront.resource<CreateCachePolicyRequest, CachePolicy & GetCachePolicyResult, "Id">("CachePolicy", {
  description: "A CloudFront cache policy: what makes up the cache key, and how long objects stay cached.",
  id: { assigned: "Id" },
  arn: "cache-policy/{Id}",
  modelOnly: true,
  revision: ETAG,
  errors: { absent: ["NoSuchCachePolicy"], terminal: [/^TooMany\w+InCachePolicy:/] },
  fields: {
    "CachePolicyConfig.Comment": { default: "" },
    [`${KEY}.EnableAcceptEncodingBrotli`]: { default: false },
    [`${KEY}.CookiesConfig.Cookies.Items`]: { unordered: true },
    [`${KEY}.HeadersConfig.Headers.Items`]: { unordered: true },
    [`${KEY}.QueryStringsConfig.QueryStrings.Items`]: { unordered: true },
  },

  create: { op: "createCachePolicy", at: "CachePolicy", input: counted },
  read: { op: "getCachePolicy", map: ({ CachePolicy }) => ({ spec: CachePolicy, status: CachePolicy }) },
  update: [{ op: "updateCachePolicy", fields: ["CachePolicyConfig"], input: ({ whole }) => counted(whole) }],
  delete: "deleteCachePolicy",
  list: ({ client }) =>
    listed(
      async (Marker) => (await client.listCachePolicies({ Type: "custom", Marker })).CachePolicyList,
      ({ CachePolicy }) => CachePolicy?.Id,
    ),
});
