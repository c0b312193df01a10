import type { CacheSubnetGroup, CreateCacheSubnetGroupMessage as Spec } from "@aws-sdk/client-elasticache";
import { ignoreCase } from "moorline";
import { readEvents, type WithEvents } from "./observed.ts";
import { lowerCase } from "./rules.ts";
import { elasticache } from "./service.ts";

export default elasticache.resource<Spec, CacheSubnetGroup & WithEvents, "CacheSubnetGroupName">("CacheSubnetGroup", {
  description: "The subnets of one VPC that ElastiCache may place nodes in.",
  id: { key: "CacheSubnetGroupName", parse: ignoreCase },
  arn: "subnetgroup:{CacheSubnetGroupName}",
  // ElastiCache may not see a new subnet yet.
  errors: {
    absent: ["CacheSubnetGroupNotFoundFault"],
    ambiguous: ["InvalidSubnet", /input subnets in .* are invalid/],
  },
  fields: { CacheSubnetGroupName: lowerCase, SubnetIds: { unordered: true } },

  create: "createCacheSubnetGroup",
  read: {
    op: "describeCacheSubnetGroups",
    at: "CacheSubnetGroups",
    async map(group, { client }) {
      const Subnets = group.Subnets?.toSorted((a, b) =>
        String(a.SubnetIdentifier).localeCompare(String(b.SubnetIdentifier)),
      );
      return {
        spec: { SubnetIds: Subnets?.flatMap((subnet) => subnet.SubnetIdentifier ?? []) },
        status: { Subnets, ...(await readEvents(client, "cache-subnet-group", group.CacheSubnetGroupName)) },
      };
    },
  },
  update: [{ op: "modifyCacheSubnetGroup", fields: ["CacheSubnetGroupDescription", "SubnetIds"], send: "all" }],
  delete: "deleteCacheSubnetGroup",
  list: { op: "describeCacheSubnetGroups", at: "CacheSubnetGroups", managedBy: { AWS: /^default$/ } },
});
