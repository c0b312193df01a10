import type { CreateTransitGatewayVpcAttachmentRequest, TransitGatewayVpcAttachment } from "@aws-sdk/client-ec2";
import { listChanges } from "./changes.ts";
import { ResourceType } from "./resource-type.ts";
import { ec2 } from "./service.ts";
import { transitStateOf } from "./transit-states.ts";

type Spec = CreateTransitGatewayVpcAttachmentRequest;

const ATTACHMENTS = new ResourceType<TransitGatewayVpcAttachment>({
  type: "transit-gateway-attachment",
  prefix: "tgw-attach",
  id: "TransitGatewayAttachmentId",
  adoptionKey: "id",
  describe: "describeTransitGatewayVpcAttachments",
  isGone: ({ State }) => State === "deleted",
  // A gateway's owner also sees the attachments of other accounts' VPCs.
  managedBy: ({ VpcOwnerId }, { account }) =>
    VpcOwnerId && VpcOwnerId !== account ? `Account ${VpcOwnerId}` : undefined,
});

export default ec2.resource<Spec, TransitGatewayVpcAttachment, "id">("TransitGatewayVPCAttachment", {
  description: "Connects a VPC to a transit gateway.",
  ...ATTACHMENTS.data,
  errors: { absent: ["InvalidTransitGatewayAttachmentID.NotFound"] },
  fields: {
    Options: {
      members: {
        ApplianceModeSupport: { default: "disable" },
        DnsSupport: { default: "enable" },
        Ipv6Support: { default: "disable" },
      },
    },
    SubnetIds: {
      unordered: true,
      ignoreWhen: ({ SubnetIds = [] }) => (SubnetIds.length === 0 ? "an attachment must keep a subnet" : undefined),
    },
  },

  create: { op: "createTransitGatewayVpcAttachment", at: "TransitGatewayVpcAttachment" },
  read: ATTACHMENTS.reader((attachment) => ({ spec: attachment, ...transitStateOf("attachment", attachment.State) })),
  update: [
    {
      op: "modifyTransitGatewayVpcAttachment",
      fields: ["Options", "SubnetIds"],
      input: ({ changed, observed }) => listChanges(["SubnetIds"], changed, observed),
    },
  ],
  delete: "deleteTransitGatewayVpcAttachment",
});
