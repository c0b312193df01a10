import { awsService, linkRoleOf, passRoleTo, SECOND } from "moorline";

/** EKS also answers with this code for a resource that was deleted with its cluster. */
export const NOT_FOUND = ["ResourceNotFoundException"];

export const eks = awsService({
  name: "eks",
  sdk: () => import("@aws-sdk/client-eks"),
  sharesHandlers: true,
  lag: 30 * SECOND,
  // InvalidRequestException is about the cluster's state or settings, which can change while the spec does not.
  errors: {
    absent: NOT_FOUND,
    // The read before the call was stale.
    transient: [/already at the desired configuration|No changes needed/],
    ambiguous: [
      // A subnet is private by its route table, which another object may be about to associate.
      /is not a private subnet/,
      // An add-on's create can be refused in these words for a short while.
      /^InvalidParameterException: .*CREATE_FAILED/,
    ],
    terminal: ["InvalidParameterException"],
  },
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      passRoleTo("capabilities.eks", "eks", "eks-fargate-pods", "pods.eks"),
      {
        name: "Inspect",
        actions: ["ec2:DescribeSubnets", "iam:GetRole", "iam:ListAttachedRolePolicies"],
        reason: "EKS checks the roles and subnets in a manifest with the caller's rights",
      },
      {
        ...linkRoleOf(
          ["eks", "eks-fargate", "eks-nodegroup"],
          "An account's first cluster, node group and Fargate profile each make a service-linked role",
        ),
        name: "LinkRoles",
      },
    ],
    leftOut:
      "A cluster with a key needs kms:DescribeKey and kms:CreateGrant on it. A node group with a launch template needs ec2:RunInstances, ec2:CreateTags and ec2:DescribeLaunchTemplateVersions",
  },
});
