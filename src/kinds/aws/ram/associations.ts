/* What a resource share is associated with: principals, resources, sources and permissions. */
import type { CreateResourceShareRequest, RAM, ResourceShareAssociationType } from "@aws-sdk/client-ram";
import { type AwsChange, asList, differenceOf, inBatches, type Json, listAll, parseArn } from "moorline";

type Spec = CreateResourceShareRequest;

const ENDED = ["DISASSOCIATING", "DISASSOCIATED", "FAILED"];
const PER_CALL = 100;

export async function readAssociations(client: RAM, resourceShareArn: string): Promise<Partial<Spec>> {
  const entities = async (associationType: ResourceShareAssociationType): Promise<string[]> => {
    const request = { associationType, resourceShareArns: [resourceShareArn] };
    const all = await listAll(client, "getResourceShareAssociations", request, "resourceShareAssociations");
    return all
      .filter(({ status = "" }) => !ENDED.includes(status))
      .map(({ associatedEntity = "" }) => associatedEntity);
  };
  const permissions = await listAll(client, "listResourceSharePermissions", { resourceShareArn }, "permissions");
  return {
    permissionArns: permissions.map(({ arn = "" }) => arn),
    principals: await entities("PRINCIPAL"),
    resourceArns: await entities("RESOURCE"),
    sources: await entities("SOURCE"),
  };
}

/** RAM attaches a permission of its own for each type of resource that has none. */
export function hasPermissions(declared: Json, observed: Json): boolean {
  const { added, removed } = differenceOf(asList(declared), asList(observed));
  return added.length === 0 && removed.every((arn) => parseArn(String(arn))?.account === "aws");
}

/** Access is withdrawn first, so that no refused addition holds that up, and is granted only under its new limits. */
export async function writeShare(client: RAM, resourceShareArn: string, change: AwsChange<Spec>): Promise<void> {
  const { changed, observed } = change;
  const apply = async (part: "added" | "removed", list: "principals" | "resourceArns" | "sources"): Promise<void> => {
    const items = differenceOf(changed[list] ?? observed[list], observed[list])[part];
    for (const batch of inBatches(items, PER_CALL)) {
      const request = { resourceShareArn, [list]: batch };
      await (part === "added" ? client.associateResourceShare(request) : client.disassociateResourceShare(request));
    }
  };
  await apply("removed", "principals");
  await apply("removed", "resourceArns");
  const { name, allowExternalPrincipals, permissionArns } = changed;
  if (permissionArns) await writePermissions(client, resourceShareArn, permissionArns, observed.permissionArns);
  if (name !== undefined || allowExternalPrincipals !== undefined)
    await client.updateResourceShare({ resourceShareArn, name, allowExternalPrincipals });
  await apply("added", "sources");
  await apply("removed", "sources");
  await apply("added", "resourceArns");
  await apply("added", "principals");
}

/** A new permission replaces the one for its type. A type's default stays, since RAM needs it while resources use it. */
async function writePermissions(
  client: RAM,
  resourceShareArn: string,
  wanted: string[],
  present?: string[],
): Promise<void> {
  for (const permissionArn of differenceOf(wanted, present).added)
    await client.associateResourceSharePermission({ resourceShareArn, permissionArn, replace: true });
  const attached = await listAll(client, "listResourceSharePermissions", { resourceShareArn }, "permissions");
  for (const { arn: permissionArn = "", isResourceTypeDefault } of attached) {
    if (!wanted.includes(permissionArn) && !isResourceTypeDefault)
      await client.disassociateResourceSharePermission({ resourceShareArn, permissionArn });
  }
}
