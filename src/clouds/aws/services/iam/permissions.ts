import type { Permissions } from "../../permissions.ts";

export const permissions: Permissions = {
  reads: [
    "GetPolicy",
    "GetPolicyVersion",
    "GetRole",
    "GetRolePolicy",
    "ListAttachedRolePolicies",
    "ListInstanceProfilesForRole",
    "ListPolicyVersions",
    "ListRolePolicies",
  ],
  lists: ["ListPolicies", "ListRoles"],
  // CreatePolicy and CreateRole need TagPolicy and TagRole too, since they carry the owner tag.
  writes: [
    "AttachRolePolicy",
    "CreatePolicy",
    "CreatePolicyVersion",
    "CreateRole",
    "DeletePolicy",
    "DeletePolicyVersion",
    "DeleteRole",
    "DeleteRolePermissionsBoundary",
    "DeleteRolePolicy",
    "DetachRolePolicy",
    "PutRolePermissionsBoundary",
    "PutRolePolicy",
    "TagPolicy",
    "TagRole",
    "UntagPolicy",
    "UntagRole",
    "UpdateAssumeRolePolicy",
    "UpdateRole",
  ],
};
