import type { CreateVpcOriginRequest, GetVpcOriginResult, VpcOrigin } from "@aws-sdk/client-cloudfront";
import { withUnknownMembers } from "moorline";
import { counted, ITEMS } from "./config.ts";
import { cloudfront, ETAG, listed, tagsOf } from "./service.ts";

type Spec = Omit<CreateVpcOriginRequest, "Tags">;

export default cloudfront.resource<Spec, VpcOrigin & GetVpcOriginResult, "Id">("VPCOrigin", {
  description: "A CloudFront VPC origin, through which distributions reach a private load balancer or instance.",
  id: { assigned: "Id", scan: {} },
  arn: "vpcorigin/{Id}",
  modelOnly: true,
  revision: ETAG,
  errors: { absent: ["EntityNotFound"] },
  // Without the list, CloudFront would allow older protocols.
  fields: { "VpcOriginEndpointConfig.OriginSslProtocols.Items": { unordered: true, protects: true } },
  tags: tagsOf("vpcorigin"),

  create: {
    op: "createVpcOrigin",
    at: "VpcOrigin",
    input: (spec) => ({ VpcOriginEndpointConfig: counted(spec.VpcOriginEndpointConfig) }),
  },
  read: {
    op: "getVpcOrigin",
    state: { at: "VpcOrigin.Status", ready: ["Deployed"], failed: ["Failed"] },
    map: ({ VpcOrigin }) => ({ spec: VpcOrigin, status: VpcOrigin }),
  },
  update: [
    {
      fields: ["VpcOriginEndpointConfig"],
      async write({ client }, id, { whole, observed }) {
        const { VpcOrigin, ETag } = await client.getVpcOrigin(id);
        const live = VpcOrigin?.VpcOriginEndpointConfig;
        const config = withUnknownMembers(whole.VpcOriginEndpointConfig, observed.VpcOriginEndpointConfig, live, ITEMS);
        return client.updateVpcOrigin({ ...id, IfMatch: ETag, VpcOriginEndpointConfig: counted(config) });
      },
    },
  ],
  delete: "deleteVpcOrigin",
  list: ({ client }) =>
    listed(
      async (Marker) => (await client.listVpcOrigins({ Marker })).VpcOriginList,
      ({ Id }) => Id,
    ),
});
