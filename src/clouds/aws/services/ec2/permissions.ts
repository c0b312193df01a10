import type { Permissions } from "../../permissions.ts";

export const permissions: Permissions = {
  reads: ["DescribeNetworkAcls", "DescribeNetworkInterfaces", "DescribeSecurityGroupRules", "DescribeSecurityGroups"],
  // Every create needs CreateTags too, since it carries the owner tag.
  writes: [
    "AuthorizeSecurityGroupEgress",
    "AuthorizeSecurityGroupIngress",
    "CreateNetworkAcl",
    "CreateNetworkAclEntry",
    "CreateSecurityGroup",
    "CreateTags",
    "DeleteNetworkAcl",
    "DeleteNetworkAclEntry",
    "DeleteSecurityGroup",
    "DeleteTags",
    "ReplaceNetworkAclAssociation",
    "ReplaceNetworkAclEntry",
    "RevokeSecurityGroupEgress",
    "RevokeSecurityGroupIngress",
    "UpdateSecurityGroupRuleDescriptionsEgress",
    "UpdateSecurityGroupRuleDescriptionsIngress",
  ],
};
