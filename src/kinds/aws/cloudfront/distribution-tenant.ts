import type {
  CloudFront,
  CreateDistributionTenantRequest,
  DistributionTenant,
  GetDistributionTenantResult,
} from "@aws-sdk/client-cloudfront";
import { unless, withUnknownMembers } from "moorline";
import { ITEMS, section, withoutEmptySections } from "./config.ts";
import { cloudfront, deploying, tagsOf } from "./service.ts";

type Spec = Omit<CreateDistributionTenantRequest, "Tags">;
type Status = Omit<DistributionTenant, "Tags"> & GetDistributionTenantResult;

const override = { ...section, protects: true };

const absent = ["EntityNotFound"];

export default cloudfront.resource<Spec, Status, "Id">("DistributionTenant", {
  description: "A tenant of a multi-tenant CloudFront distribution, with its own domains and settings.",
  id: { assigned: "Id", scan: {} },
  arn: "distribution-tenant/{Id}",
  modelOnly: true,
  errors: { absent },
  fields: {
    Customizations: { members: { Certificate: override, GeoRestrictions: override, WebAcl: override } },
    ManagedCertificateRequest: { writeOnly: true },
  },
  tags: tagsOf("distribution-tenant"),

  create: {
    op: "createDistributionTenant",
    at: "DistributionTenant",
    input: ({ Customizations }) => ({ Customizations: Customizations && withoutEmptySections(Customizations) }),
  },
  read: {
    op: "getDistributionTenant",
    idAs: "Identifier",
    state: { at: "DistributionTenant.Status", ready: ["Deployed"] },
    map: ({ DistributionTenant }) => ({ spec: DistributionTenant, status: DistributionTenant }),
  },
  update: [
    {
      fields: "others",
      async write({ client }, { Id }, { changed, observed }) {
        const live = await client.getDistributionTenant({ Identifier: Id });
        const Domains = withUnknownMembers(changed.Domains, observed.Domains, live.DistributionTenant?.Domains, ITEMS);
        return update(client, live, { ...changed, ...(Domains && { Domains }) });
      },
    },
  ],
  async delete({ client }, { Id }) {
    const live = await client.getDistributionTenant({ Identifier: Id });
    if (live.DistributionTenant?.Status === "InProgress") return deploying(Id);
    if (!live.DistributionTenant?.Enabled) return client.deleteDistributionTenant({ Id, IfMatch: live.ETag });
    await update(client, live, { Enabled: false });
    return deploying(Id);
  },
  isRunning: async ({ client }, { task }) =>
    (await unless(absent, client.getDistributionTenant({ Identifier: task })))?.DistributionTenant?.Status ===
    "InProgress",
  list: { op: "listDistributionTenants", at: "DistributionTenantList" },
});

function update(client: CloudFront, live: GetDistributionTenantResult, changed: Partial<Spec>): Promise<unknown> {
  const tenant = { ...live.DistributionTenant, ...changed };
  const { Id, ConnectionGroupId, DistributionId, Enabled, ManagedCertificateRequest, Parameters } = tenant;
  return client.updateDistributionTenant({
    ...{ Id, ConnectionGroupId, DistributionId, Enabled, ManagedCertificateRequest, Parameters },
    Customizations: withoutEmptySections(tenant.Customizations),
    Domains: tenant.Domains?.map(({ Domain, ServeOn }) => ({ Domain, ServeOn })),
    IfMatch: live.ETag,
  });
}
