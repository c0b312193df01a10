import type { CreateResourceShareRequest, RAM, ResourceShare } from "@aws-sdk/client-ram";
import { listAll, needed, parseArn, Terminal } from "moorline";
import { hasPermissions, readAssociations, writeShare } from "./associations.ts";
import { ram } from "./service.ts";

const OWN = { resourceOwner: "SELF" } as const;

export default ram.resource<CreateResourceShareRequest, ResourceShare, "resourceShareArn">("ResourceShare", {
  description: "A resource share of AWS RAM, which gives other accounts access to resources.",
  id: {
    assigned: "resourceShareArn",
    scan: {},
    async fromAdoption({ client }, fields) {
      const name = needed(fields.name, "name");
      const resourceShareArn = parseArn(name) ? name : await findByName(client, name);
      return resourceShareArn ? { resourceShareArn } : undefined;
    },
  },
  fields: {
    allowExternalPrincipals: { default: true, protects: true },
    permissionArns: { unordered: true, satisfiedBy: hasPermissions, mayBecome: hasPermissions },
    principals: { unordered: true },
    resourceArns: { unordered: true },
    // The sources confine what a service principal may reach.
    sources: { unordered: true, protects: true },
  },
  tags: { idAs: "resourceShareArn" },

  create: {
    op: "createResourceShare",
    at: "resourceShare",
    token: "clientToken",
    omitEmpty: ["permissionArns", "principals", "resourceArns", "sources"],
  },
  read: {
    op: "getResourceShares",
    at: "resourceShares",
    with: OWN,
    idAs: "resourceShareArns",
    arn: "resourceShareArn",
    state: { at: "status", ready: ["ACTIVE"], failed: ["FAILED"], deleting: ["DELETING"], gone: ["DELETED"] },
  },
  update: [
    {
      fields: ["name", "allowExternalPrincipals", "permissionArns", "principals", "resourceArns", "sources"],
      read: ({ client }, { resourceShareArn }) => readAssociations(client, resourceShareArn),
      write: ({ client }, { resourceShareArn }, change) => writeShare(client, resourceShareArn, change),
    },
  ],
  delete: "deleteResourceShare",
  list: {
    op: "getResourceShares",
    at: "resourceShares",
    with: OWN,
    id: "resourceShareArn",
    managedBy: ({ featureSet }) => (featureSet === "CREATED_FROM_POLICY" ? "a resource's policy" : undefined),
  },
});

async function findByName(client: RAM, name: string): Promise<string | undefined> {
  const shares = await listAll(client, "getResourceShares", { ...OWN, name }, "resourceShares");
  const found = shares.filter((share) => share.name === name && !share.status?.startsWith("DELET"));
  if (found.length > 1) throw new Terminal(`Several resource shares are named ${name}. Give one's ARN as the name`);
  return found[0]?.resourceShareArn;
}
