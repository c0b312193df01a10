import type { CreatePermissionRequest, RAM, ResourceSharePermissionDetail } from "@aws-sdk/client-ram";
import { ignoreCase, jsonDocument, listAll, sameJson } from "moorline";
import { ram } from "./service.ts";

const MAX_VERSIONS = 5;

export default ram.resource<CreatePermissionRequest, ResourceSharePermissionDetail, "arn">("Permission", {
  description: "A customer managed permission of AWS RAM, which says what a resource share allows.",
  id: { assigned: "arn", scan: {} },
  address: (_aws, { arn }) => ({ permissionArn: arn }),
  fields: { policyTemplate: { ...jsonDocument, from: "permission" }, resourceType: { normalize: ignoreCase } },

  create: { op: "createPermission", at: "permission", token: "clientToken" },
  read: {
    op: "getPermission",
    at: "permission",
    arn: "arn",
    state: {
      at: "status",
      ready: ["ATTACHABLE", "UNATTACHABLE", "DEPRECATED"],
      deleting: ["DELETING"],
      gone: ["DELETED"],
    },
  },
  update: [
    {
      fields: ["policyTemplate"],
      write: ({ client }, { arn }, { whole: { policyTemplate = "" } }) => makeDefault(client, arn, policyTemplate),
    },
  ],
  delete: "deletePermission",
  list: { op: "listPermissions", at: "permissions", with: { permissionType: "CUSTOMER_MANAGED" } },
});

/** RAM refuses a second version with the same policy, so an earlier one is used again. */
async function makeDefault(client: RAM, permissionArn: string, policyTemplate: string): Promise<unknown> {
  const versions = await listAll(client, "listPermissionVersions", { permissionArn }, "permissions");
  const earlier = versions
    .filter(({ defaultVersion, status }) => !defaultVersion && status !== "DELETED" && status !== "DELETING")
    .map(({ version }) => Number(version));
  for (const permissionVersion of earlier) {
    const { permission: { permission = "" } = {} } = await client.getPermission({ permissionArn, permissionVersion });
    if (sameJson(jsonDocument.normalize(permission), jsonDocument.normalize(policyTemplate)))
      return client.setDefaultPermissionVersion({ permissionArn, permissionVersion });
  }
  if (earlier.length + 1 >= MAX_VERSIONS)
    await client.deletePermissionVersion({ permissionArn, permissionVersion: Math.min(...earlier) });
  return client.createPermissionVersion({ permissionArn, policyTemplate });
}
