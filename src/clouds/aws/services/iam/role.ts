import type { CreateRoleRequest, IAM, Role } from "@aws-sdk/client-iam";
import { CloudError } from "../../../../engine/errors.ts";
import { listSome } from "../../../../support/text.ts";
import { needed } from "../../adoption.ts";
import { lastSegment } from "../../arn.ts";
import { policyDocument, policyDocuments, samePolicy } from "../../documents.ts";
import { unless } from "../../errors.ts";
import type { AwsKind, AwsPart } from "../../kind.ts";
import { collect, eachItem } from "../../paging.ts";
import { referenceTo } from "../../references.ts";
import { fromTagList, toTagList } from "../../tags.ts";
import { decodeDocument, IAM_ERRORS, IAM_LAG, nameRules, pathRules } from "./common.ts";

interface Spec
  extends Pick<
    CreateRoleRequest,
    | "RoleName"
    | "Path"
    | "AssumeRolePolicyDocument"
    | "Description"
    | "MaxSessionDuration"
    | "PermissionsBoundary"
    | "Tags"
  > {
  /** The name of the role, which is unique in the account whatever its case. */
  RoleName: string | undefined;
  /** The ARNs of the managed policies that are attached to the role. */
  Policies?: string[];
  /** The role's inline policies, each a JSON document, by name. */
  InlinePolicies?: Record<string, string>;
}

type Status = Pick<Role, "RoleId" | "CreateDate" | "RoleLastUsed">;

interface Id {
  RoleName: string;
}

const attachedPolicies: AwsPart<IAM, Spec, Id> = {
  owns: ["Policies"],
  read: async ({ client }, id) => ({ Policies: (await listAttached(client, id)).sort() }),
  async write({ client }, id, { changed: { Policies: wanted = [] }, observed: { Policies: present = [] } }) {
    for (const PolicyArn of wanted.filter((arn) => !present.includes(arn)))
      await client.attachRolePolicy({ ...id, PolicyArn });
    await detach(
      client,
      id,
      present.filter((arn) => !wanted.includes(arn)),
    );
  },
};

const inlinePolicies: AwsPart<IAM, Spec, Id> = {
  owns: ["InlinePolicies"],
  async read({ client }, id) {
    const documents: [string, string][] = [];
    for (const PolicyName of await listInline(client, id)) {
      const reply = await unless(IAM_ERRORS.absent, client.getRolePolicy({ ...id, PolicyName }));
      if (reply) documents.push([PolicyName, decodeDocument(reply.PolicyDocument) ?? ""]);
    }
    return { InlinePolicies: Object.fromEntries(documents) };
  },
  async write(
    { client },
    id,
    { changed: { InlinePolicies: wanted = {} }, observed: { InlinePolicies: present = {} } },
  ) {
    for (const [PolicyName, PolicyDocument] of Object.entries(wanted)) {
      if (!samePolicy(PolicyDocument, present[PolicyName]))
        await client.putRolePolicy({ ...id, PolicyName, PolicyDocument });
    }
    await deleteInline(
      client,
      id,
      Object.keys(present).filter((name) => !Object.hasOwn(wanted, name)),
    );
  },
};

export const role: AwsKind<IAM, Spec, Status, Id> = {
  kind: "Role",
  plural: "roles",
  description: "An IAM role, with its attached and inline policies.",
  fields: {
    RoleName: { ...nameRules, name: "name" },
    Path: pathRules,
    AssumeRolePolicyDocument: policyDocument,
    Description: { default: "" },
    MaxSessionDuration: { default: 3600 },
    PermissionsBoundary: { default: "", reference: referenceTo("policyArn", "permissionsBoundaryRef") },
    Policies: { held: "if-created", unordered: true, reference: referenceTo("policyArn", "policyRefs") },
    InlinePolicies: { ...policyDocuments, held: "if-created" },
  },
  showsLateInitialized: true,
  lostCreate: "key",
  lag: IAM_LAG,
  errors: IAM_ERRORS,
  adoptionKeys: ["name"],
  idFromSpec: (_aws, { RoleName }) => (RoleName ? { RoleName } : undefined),
  idFromStatus: ({ arn }) => (arn ? { RoleName: lastSegment(arn) } : undefined),
  idFromAdoptionFields: (_aws, { name }) => ({ RoleName: needed(name, "name") }),

  async *list({ client }) {
    const roles = eachItem(
      (Marker) => client.listRoles({ Marker }),
      (page) => [page.Roles, page.Marker],
    );
    for await (const { RoleName: name = "", Path = "" } of roles)
      yield { fields: { name }, managedBy: /^\/aws-(service-role|reserved)\//.test(Path) ? "AWS" : undefined };
  },

  async read({ client }, id) {
    const { Role } = await client.getRole(id);
    if (Role === undefined) return undefined;
    const AssumeRolePolicyDocument = decodeDocument(Role.AssumeRolePolicyDocument);
    const spec = {
      ...Role,
      AssumeRolePolicyDocument,
      PermissionsBoundary: Role.PermissionsBoundary?.PermissionsBoundaryArn,
    };
    return { arn: Role.Arn, spec, status: Role, tags: fromTagList(Role.Tags) };
  },

  async create({ client }, { Policies: _attached, InlinePolicies: _inline, ...input }, { tags }) {
    await client.createRole({ ...input, Tags: toTagList(tags) });
    return { RoleName: input.RoleName ?? "" };
  },

  parts: [
    {
      owns: ["PermissionsBoundary"],
      write: ({ client }, id, { changed: { PermissionsBoundary } }) =>
        PermissionsBoundary
          ? client.putRolePermissionsBoundary({ ...id, PermissionsBoundary })
          : client.deleteRolePermissionsBoundary(id),
    },
    {
      owns: ["AssumeRolePolicyDocument"],
      write: ({ client }, id, { changed }) =>
        client.updateAssumeRolePolicy({ ...id, PolicyDocument: changed.AssumeRolePolicyDocument }),
    },
    {
      // A duration that is left out goes back to an hour.
      owns: ["Description", "MaxSessionDuration"],
      write: ({ client }, id, { whole: { Description, MaxSessionDuration } }) =>
        client.updateRole({ ...id, Description, MaxSessionDuration }),
    },
    attachedPolicies,
    inlinePolicies,
  ],

  tagging: {
    field: "Tags",
    add: ({ client }, id, tags) => client.tagRole({ ...id, Tags: toTagList(tags) }),
    remove: ({ client }, id, TagKeys) => client.untagRole({ ...id, TagKeys }),
  },

  async delete({ client }, id) {
    await assertInNoInstanceProfile(client, id);
    await detach(client, id, await listAttached(client, id));
    await deleteInline(client, id, await listInline(client, id));
    await client.deleteRole(id);
  },
};

async function listAttached(client: IAM, id: Id): Promise<string[]> {
  const policies = eachItem(
    (Marker) => client.listAttachedRolePolicies({ ...id, Marker }),
    (page) => [page.AttachedPolicies, page.Marker],
  );
  return (await collect(policies)).flatMap(({ PolicyArn }) => PolicyArn ?? []);
}

function listInline(client: IAM, id: Id): Promise<string[]> {
  return collect(
    eachItem(
      (Marker) => client.listRolePolicies({ ...id, Marker }),
      (page) => [page.PolicyNames, page.Marker],
    ),
  );
}

async function detach(client: IAM, id: Id, arns: string[]): Promise<void> {
  for (const PolicyArn of arns) await unless(IAM_ERRORS.absent, client.detachRolePolicy({ ...id, PolicyArn }));
}

async function deleteInline(client: IAM, id: Id, names: string[]): Promise<void> {
  for (const PolicyName of names) await unless(IAM_ERRORS.absent, client.deleteRolePolicy({ ...id, PolicyName }));
}

/** IAM would refuse the delete, and by then the running instances would have lost the role's policies. */
async function assertInNoInstanceProfile(client: IAM, id: Id): Promise<void> {
  const reply = await client.listInstanceProfilesForRole(id).catch((error: unknown) => {
    // ACK's suggested policy does not allow this call.
    if (error instanceof CloudError && error.facts.denied) return undefined;
    throw error;
  });
  const names = reply?.InstanceProfiles?.flatMap(({ InstanceProfileName }) => InstanceProfileName ?? []) ?? [];
  if (names.length === 0) return;
  const message = `The role is in the instance profile ${listSome(names)}`;
  throw new CloudError({
    code: "DeleteConflict",
    message,
    refused: true,
    remedy: "Remove it from there, or retain it",
  });
}
