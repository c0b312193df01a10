import type { CreateVpcLinkRequest, VpcLink } from "@aws-sdk/client-apigatewayv2";
import { gateway } from "moorline";
import { apigatewayv2 } from "./service.ts";

export default apigatewayv2.resource<CreateVpcLinkRequest, VpcLink, "VpcLinkId">("VPCLink", {
  description: "A VPC link, through which an HTTP API reaches private backends.",
  id: { assigned: "VpcLinkId", scan: {} },
  arn: (aws, { VpcLinkId }) => gateway.arnOf(aws, `/vpclinks/${VpcLinkId}`),
  fields: { SecurityGroupIds: { unordered: true }, SubnetIds: { unordered: true } },

  create: "createVpcLink",
  read: {
    op: "getVpcLink",
    state: {
      at: "VpcLinkStatus",
      // A link that has been idle for 60 days is inactive until its next request.
      ready: ["AVAILABLE", "INACTIVE"],
      failed: ["FAILED"],
      deleting: ["DELETING"],
      reason: "VpcLinkStatusMessage",
    },
  },
  update: [{ op: "updateVpcLink", fields: ["Name"] }],
  delete: "deleteVpcLink",
  list: { op: "getVpcLinks", at: "Items" },
});
