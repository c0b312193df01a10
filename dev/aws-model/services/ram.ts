import type { GetResourceShareAssociationsRequest } from "@aws-sdk/client-ram";
import { ACCOUNT } from "../../lab/aws.ts";
import type { OperationDescription, ServiceDescription } from "../description.ts";

const LISTS = { PRINCIPAL: "principals", RESOURCE: "resourceArns", SOURCE: "sources" };

type Lists = Record<string, string[] | undefined>;

function associating(change: (present: string[], sent: string[]) => string[], members: Record<string, string>) {
  return {
    verb: "update",
    store: (_item, input: Lists, before: Lists) =>
      Object.fromEntries(
        Object.entries(members).map(([sent, list]) => [list, change(before[list] ?? [], [input[sent] ?? []].flat())]),
      ),
  } satisfies OperationDescription;
}

const add = (present: string[], sent: string[]): string[] => [...new Set([...sent, ...present])];
const remove = (present: string[], sent: string[]): string[] => present.filter((each) => !sent.includes(each));
const ENTITIES = Object.fromEntries(Object.values(LISTS).map((list) => [list, list]));
const PERMISSIONS = { permissionArn: "permissionArns" };

export default {
  errors: { absent: "UnknownResourceException", busy: "InvalidStateTransitionException" },
  resources: {
    ResourceShare: {
      key: ["resourceShareArn"],
      aliases: { resourceShareArns: "resourceShareArn" },
      generated: { resourceShareArn: "arn:resource-share/{id}", creationTime: "{now}" },
      defaults: { allowExternalPrincipals: true, owningAccountId: ACCOUNT, featureSet: "STANDARD" },
      states: { at: "status", ready: "ACTIVE", deleted: "DELETED" },
      token: "clientToken",
      filters: ["name"],
      operations: {
        GetResourceShares: "list",
        AssociateResourceShare: associating(add, ENTITIES),
        DisassociateResourceShare: associating(remove, ENTITIES),
        AssociateResourceSharePermission: associating(add, PERMISSIONS),
        DisassociateResourceSharePermission: associating(remove, PERMISSIONS),
        GetResourceShareAssociations: {
          verb: "read",
          show: (item: Lists, { associationType = "RESOURCE" }: GetResourceShareAssociationsRequest) => ({
            resourceShareAssociations: (item[LISTS[associationType]] ?? []).map((associatedEntity) => ({
              associatedEntity,
              status: "ASSOCIATED",
            })),
          }),
        },
        ListResourceSharePermissions: {
          verb: "read",
          show: ({ permissionArns = [] }: Lists) => ({ permissions: permissionArns.map((arn) => ({ arn })) }),
        },
      },
    },
    Permission: {
      key: ["arn"],
      unique: ["name"],
      aliases: { permissionArn: "arn", permission: "policyTemplate" },
      generated: { arn: "arn:permission/{name}", creationTime: "{now}" },
      defaults: { version: "1", defaultVersion: true, permissionType: "CUSTOMER_MANAGED", status: "ATTACHABLE" },
      token: "clientToken",
      errors: { exists: "PermissionAlreadyExistsException" },
      operations: { CreatePermissionVersion: "update", ListPermissionVersions: "list" },
    },
  },
} satisfies ServiceDescription;
