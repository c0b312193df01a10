import type { CreateOrganizationalUnitRequest, OrganizationalUnit, Organizations } from "@aws-sdk/client-organizations";
import { type Listed, listAll, paginate, unless, withRemedies } from "moorline";
import { organizations } from "./service.ts";

const REMEDIES = { OrganizationalUnitNotEmptyException: "Move its accounts and units elsewhere" };

export default organizations.resource<CreateOrganizationalUnitRequest, OrganizationalUnit, "Id">("OrganizationalUnit", {
  description: "A group of accounts within an organization.",
  id: { assigned: "Id", scan: {} },
  address: (_aws, { Id }) => ({ OrganizationalUnitId: Id }),

  create: { op: "createOrganizationalUnit", at: "OrganizationalUnit" },
  read: {
    op: "describeOrganizationalUnit",
    at: "OrganizationalUnit",
    arn: "Arn",
    map: async (_unit, { client }, { Id }) => ({
      spec: { ParentId: (await client.listParents({ ChildId: Id })).Parents?.[0]?.Id },
    }),
  },
  update: [{ op: "updateOrganizationalUnit", fields: ["Name"] }],
  delete: ({ client }, { Id }) => withRemedies(REMEDIES, client.deleteOrganizationalUnit({ OrganizationalUnitId: Id })),
  async *list({ client }) {
    for await (const { Id } of paginate(client, "listRoots", {}, "Roots")) yield* unitsUnder(client, Id);
  },
});

async function* unitsUnder(client: Organizations, ParentId: string | undefined): AsyncIterable<Listed> {
  const units = listAll(client, "listOrganizationalUnitsForParent", { ParentId }, "OrganizationalUnits");
  for (const { Id = "" } of (await unless(["ParentNotFoundException"], units)) ?? []) {
    yield { fields: { id: Id } };
    yield* unitsUnder(client, Id);
  }
}
