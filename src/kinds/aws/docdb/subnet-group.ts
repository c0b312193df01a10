import type { CreateDBSubnetGroupMessage, DBSubnetGroup } from "@aws-sdk/client-docdb";
import { ignoreCase } from "moorline";
import { docdb } from "./service.ts";

export default docdb.resource<CreateDBSubnetGroupMessage, DBSubnetGroup, "DBSubnetGroupName">("DBSubnetGroup", {
  description: "The subnets of one VPC that DocumentDB may place instances in.",
  id: { key: "DBSubnetGroupName", parse: ignoreCase },
  arn: "subgrp:{DBSubnetGroupName}",
  errors: { absent: ["DBSubnetGroupNotFoundFault"] },
  fields: {
    DBSubnetGroupDescription: { name: "description" },
    DBSubnetGroupName: { normalize: ignoreCase },
    SubnetIds: { unordered: true },
  },

  create: "createDBSubnetGroup",
  read: {
    op: "describeDBSubnetGroups",
    at: "DBSubnetGroups",
    map({ Subnets: unsorted = [] }) {
      // The subnets come in no fixed order.
      const Subnets = unsorted.toSorted((a, b) => String(a.SubnetIdentifier).localeCompare(String(b.SubnetIdentifier)));
      return { spec: { SubnetIds: Subnets.flatMap((subnet) => subnet.SubnetIdentifier ?? []) }, status: { Subnets } };
    },
  },
  update: [{ op: "modifyDBSubnetGroup", fields: ["DBSubnetGroupDescription", "SubnetIds"], send: "all" }],
  delete: "deleteDBSubnetGroup",
  list: { op: "describeDBSubnetGroups", at: "DBSubnetGroups", managedBy: { AWS: /^default$/ } },
});
