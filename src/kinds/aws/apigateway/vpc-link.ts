import type { CreateVpcLinkRequest, VpcLink } from "@aws-sdk/client-api-gateway";
import { gateway } from "moorline";
import { patch } from "./patch.ts";
import { apigateway, PAGE } from "./service.ts";

export default apigateway.resource<CreateVpcLinkRequest, VpcLink, "id">("VPCLink", {
  description: "A VPC link, through which a REST API reaches a network load balancer.",
  id: { assigned: "id", scan: {} },
  arn: (aws, { id }) => gateway.arnOf(aws, `/vpclinks/${id}`),
  fields: { description: { default: "" }, targetArns: { unordered: true } },

  create: "createVpcLink",
  read: {
    op: "getVpcLink",
    idAs: "vpcLinkId",
    state: { at: "status", ready: ["AVAILABLE"], failed: ["FAILED"], deleting: ["DELETING"], reason: "statusMessage" },
  },
  update: [{ op: "updateVpcLink", idAs: "vpcLinkId", fields: ["description", "name"], input: patch() }],
  delete: { op: "deleteVpcLink", idAs: "vpcLinkId" },
  list: { op: "getVpcLinks", at: "items", with: PAGE },
});
