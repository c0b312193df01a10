import type { CreateVpcConnectionRequest, DescribeVpcConnectionResponse } from "@aws-sdk/client-kafka";
import { kafka, ownArn } from "./service.ts";

export default kafka.resource<CreateVpcConnectionRequest, DescribeVpcConnectionResponse, "VpcConnectionArn">(
  "VPCConnection",
  {
    description: "A private connection from a VPC to an Amazon MSK cluster.",
    id: { assigned: "VpcConnectionArn", parse: ownArn, scan: {} },
    fields: { ClientSubnets: { from: "Subnets", unordered: true }, SecurityGroups: { unordered: true } },

    create: "createVpcConnection",
    read: {
      op: "describeVpcConnection",
      idAs: "Arn",
      arn: "VpcConnectionArn",
      state: { at: "State", ready: ["AVAILABLE"], failed: ["FAILED", "INACTIVE", "REJECTED"], deleting: ["DELETING"] },
    },
    delete: { op: "deleteVpcConnection", idAs: "Arn" },
    list: { op: "listVpcConnections", at: "VpcConnections" },
  },
);
