import type {
  CreateResponseHeadersPolicyRequest,
  GetResponseHeadersPolicyResult,
  ResponseHeadersPolicy,
} from "@aws-sdk/client-cloudfront";
import { counted, section, withoutEmptySections } from "./config.ts";
import { cloudfront, ETAG, listed } from "./service.ts";

type Spec = CreateResponseHeadersPolicyRequest;
type Status = ResponseHeadersPolicy & GetResponseHeadersPolicyResult;

const securityHeader = { ...section, protects: true };

export default cloudfront.resource<Spec, Status, "Id">("ResponseHeadersPolicy", {
  description: "A CloudFront response headers policy: the headers that are added to or removed from responses.",
  id: { assigned: "Id" },
  arn: "response-headers-policy/{Id}",
  modelOnly: true,
  revision: ETAG,
  errors: { absent: ["NoSuchResponseHeadersPolicy"], terminal: [/^TooMany\w+InResponseHeadersPolicy:/] },
  fields: {
    ResponseHeadersPolicyConfig: {
      members: {
        Comment: { default: "" },
        CorsConfig: section,
        ServerTimingHeadersConfig: section,
        SecurityHeadersConfig: {
          members: {
            ContentSecurityPolicy: securityHeader,
            ContentTypeOptions: securityHeader,
            FrameOptions: securityHeader,
            ReferrerPolicy: securityHeader,
            StrictTransportSecurity: securityHeader,
            XSSProtection: securityHeader,
          },
        },
      },
    },
  },

  create: { op: "createResponseHeadersPolicy", at: "ResponseHeadersPolicy", input: requestOf },
  read: {
    op: "getResponseHeadersPolicy",
    map: ({ ResponseHeadersPolicy: policy }) => ({ spec: policy, status: policy }),
  },
  update: [
    {
      op: "updateResponseHeadersPolicy",
      fields: ["ResponseHeadersPolicyConfig"],
      input: ({ whole }) => requestOf(whole),
    },
  ],
  delete: "deleteResponseHeadersPolicy",
  list: ({ client }) =>
    listed(
      async (Marker) =>
        (await client.listResponseHeadersPolicies({ Type: "custom", Marker })).ResponseHeadersPolicyList,
      ({ ResponseHeadersPolicy }) => ResponseHeadersPolicy?.Id,
    ),
});

function requestOf({ ResponseHeadersPolicyConfig: config }: Spec): object {
  const SecurityHeadersConfig = withoutEmptySections(config?.SecurityHeadersConfig);
  return { ResponseHeadersPolicyConfig: counted(withoutEmptySections({ ...config, SecurityHeadersConfig })) };
}
