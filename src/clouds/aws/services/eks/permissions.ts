import { type Permissions, passRoleTo } from "../../permissions.ts";

export const permissions: Permissions = {
  reads: [
    "DescribeAccessEntry",
    "DescribePodIdentityAssociation",
    "ListAssociatedAccessPolicies",
    "ListPodIdentityAssociations",
  ],
  lists: ["ListAccessEntries", "ListClusters"],
  // Each create needs TagResource too, since it carries the owner tag.
  writes: [
    "AssociateAccessPolicy",
    "CreateAccessEntry",
    "CreatePodIdentityAssociation",
    "DeleteAccessEntry",
    "DeletePodIdentityAssociation",
    "DisassociateAccessPolicy",
    "TagResource",
    "UntagResource",
    "UpdateAccessEntry",
    "UpdatePodIdentityAssociation",
  ],
  implied: [
    passRoleTo("pods.eks"),
    { name: "GetRole", actions: ["iam:GetRole"], reason: "EKS reads an association's role with the caller's rights" },
  ],
};
