import type { CreateSubnetGroupRequest, SubnetGroup } from "@aws-sdk/client-memorydb";
import { ignoreCase } from "moorline";
import { lowerCase } from "./rules.ts";
import { memorydb } from "./service.ts";

export default memorydb.resource<CreateSubnetGroupRequest, SubnetGroup, "SubnetGroupName">("SubnetGroup", {
  description: "The subnets of one VPC that MemoryDB may place nodes in.",
  id: { key: "SubnetGroupName", parse: ignoreCase },
  arn: "subnetgroup/{SubnetGroupName}",
  // MemoryDB may not see a new subnet yet.
  errors: { absent: ["SubnetGroupNotFoundFault"], ambiguous: ["InvalidSubnet"] },
  fields: { SubnetGroupName: lowerCase, SubnetIds: { unordered: true } },

  create: "createSubnetGroup",
  read: {
    op: "describeSubnetGroups",
    at: "SubnetGroups",
    map(group) {
      const Subnets = group.Subnets?.toSorted((a, b) => String(a.Identifier).localeCompare(String(b.Identifier)));
      return { spec: { SubnetIds: Subnets?.flatMap((subnet) => subnet.Identifier ?? []) }, status: { Subnets } };
    },
  },
  update: [{ op: "updateSubnetGroup", fields: ["Description", "SubnetIds"], send: "all" }],
  delete: "deleteSubnetGroup",
  list: { op: "describeSubnetGroups", at: "SubnetGroups", id: "Name", managedBy: { AWS: /^default$/ } },
});
