import type {
  CloudFront,
  ConnectionGroup,
  CreateConnectionGroupRequest,
  GetConnectionGroupResult,
} from "@aws-sdk/client-cloudfront";
import { unless } from "moorline";
import { assertNoTenants, cloudfront, deploying, tagsOf } from "./service.ts";

type Spec = Omit<CreateConnectionGroupRequest, "Tags">;
type Status = Omit<ConnectionGroup, "Tags"> & GetConnectionGroupResult;

const absent = ["EntityNotFound"];

export default cloudfront.resource<Spec, Status, "Id">("ConnectionGroup", {
  description: "A CloudFront connection group: the routing endpoint of distribution tenants.",
  id: { assigned: "Id", scan: {} },
  arn: "connection-group/{Id}",
  modelOnly: true,
  errors: { absent },
  tags: tagsOf("connection-group"),

  create: { op: "createConnectionGroup", at: "ConnectionGroup" },
  read: {
    op: "getConnectionGroup",
    idAs: "Identifier",
    state: { at: "ConnectionGroup.Status", ready: ["Deployed"] },
    map: ({ ConnectionGroup }) => ({ spec: ConnectionGroup, status: ConnectionGroup }),
  },
  update: [
    {
      fields: ["AnycastIpListId", "Enabled", "Ipv6Enabled"],
      write: async ({ client }, { Id }, { changed }) =>
        update(client, await client.getConnectionGroup({ Identifier: Id }), changed),
    },
  ],
  async delete({ client }, { Id }) {
    const live = await client.getConnectionGroup({ Identifier: Id });
    if (live.ConnectionGroup?.Status === "InProgress") return deploying(Id);
    if (!live.ConnectionGroup?.Enabled) return client.deleteConnectionGroup({ Id, IfMatch: live.ETag });
    await assertNoTenants(client, "ConnectionGroupId", Id);
    await update(client, live, { Enabled: false });
    return deploying(Id);
  },
  isRunning: async ({ client }, { task }) =>
    (await unless(absent, client.getConnectionGroup({ Identifier: task })))?.ConnectionGroup?.Status === "InProgress",
  list: {
    op: "listConnectionGroups",
    at: "ConnectionGroups",
    managedBy: ({ IsDefault }) => (IsDefault ? "CloudFront" : undefined),
  },
});

function update(client: CloudFront, live: GetConnectionGroupResult, changed: Partial<Spec>): Promise<unknown> {
  const { Id, AnycastIpListId, Enabled, Ipv6Enabled, ViewerFallback } = live.ConnectionGroup ?? {};
  const kept = { Id, AnycastIpListId, Enabled, Ipv6Enabled, ViewerFallback };
  return client.updateConnectionGroup({ ...kept, ...changed, IfMatch: live.ETag });
}
