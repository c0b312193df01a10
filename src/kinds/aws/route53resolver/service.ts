import { awsService, linkRoleOf, SECOND } from "moorline";

export const route53resolver = awsService({
  name: "route53resolver",
  sdk: () => import("@aws-sdk/client-route53resolver"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: {
    absent: ["ResourceNotFoundException"],
    // InvalidRequestException is retried, since it also says that a resource is busy or in use.
    terminal: ["InvalidParameterException", "InvalidTagException"],
  },
  tags: { list: { op: "listTagsForResource", at: "Tags" }, add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      linkRoleOf(["route53resolver"], "The first query logging configuration makes the service's role"),
      {
        name: "Network",
        actions: [
          "ec2:CreateNetworkInterface",
          "ec2:CreateNetworkInterfacePermission",
          "ec2:DeleteNetworkInterface",
          "ec2:DescribeAvailabilityZones",
          "ec2:DescribeNetworkInterfaces",
          "ec2:DescribeSecurityGroups",
          "ec2:DescribeSubnets",
          "ec2:DescribeVpcs",
          "ec2:ModifyNetworkInterfaceAttribute",
        ],
        reason: "Resolver checks VPCs and manages an endpoint's network interfaces in its caller's name",
      },
    ],
    leftOut: "Query logging needs the permissions of CloudWatch Logs' log delivery for its destination",
  },
});

/** A list's adoption fields. What another account shares, or Resolver itself defines, can be neither tagged nor changed. */
export function ifOwn({ Id = "", ShareStatus }: { Id?: string; ShareStatus?: string }): { id: string } | undefined {
  return ShareStatus === "SHARED_WITH_ME" || Id.startsWith("rslvr-autodefined") ? undefined : { id: Id };
}
