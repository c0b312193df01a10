import type { CreateTransitGatewayRequest, TransitGateway } from "@aws-sdk/client-ec2";
import { type AwsChange, asSetOf, canonicalCidr } from "moorline";
import { differing, listChanges } from "./changes.ts";
import { ResourceType } from "./resource-type.ts";
import { ec2 } from "./service.ts";
import { transitStateOf } from "./transit-states.ts";

type Spec = CreateTransitGatewayRequest;

const GATEWAYS = new ResourceType<TransitGateway>({
  type: "transit-gateway",
  prefix: "tgw",
  id: "TransitGatewayId",
  describe: "describeTransitGateways",
  isGone: ({ State }) => State === "deleted",
});

export default ec2.resource<Spec, TransitGateway, "id">("TransitGateway", {
  description: "A hub that routes between VPCs and other networks.",
  ...GATEWAYS.data,
  errors: { absent: ["InvalidTransitGatewayID.NotFound"] },
  fields: {
    Description: { default: "" },
    Options: {
      members: {
        AutoAcceptSharedAttachments: { default: "disable" },
        // With the default route table, each new attachment reaches all others.
        DefaultRouteTableAssociation: { default: "enable", protects: true },
        DefaultRouteTablePropagation: { default: "enable", protects: true },
        DnsSupport: { default: "enable" },
        MulticastSupport: { default: "disable", immutable: true },
        TransitGatewayCidrBlocks: { unordered: true, normalize: asSetOf(canonicalCidr) },
        VpnEcmpSupport: { default: "enable" },
      },
    },
  },

  create: { op: "createTransitGateway", at: "TransitGateway" },
  read: GATEWAYS.reader((gateway) => ({ spec: gateway, ...transitStateOf("transit gateway", gateway.State) })),
  update: [
    {
      op: "modifyTransitGateway",
      fields: ["Description", "Options"],
      input: (change) => ({ Options: change.changed.Options && optionsOf(change) }),
    },
  ],
  delete: "deleteTransitGateway",
});

function optionsOf({ changed, observed }: AwsChange<Spec>): object {
  const { TransitGatewayCidrBlocks: blocks, ...options } = differing(changed.Options, observed.Options);
  const wanted = { TransitGatewayCidrBlocks: blocks?.map(canonicalCidr) };
  return { ...options, ...listChanges(["TransitGatewayCidrBlocks"], wanted, observed.Options) };
}
