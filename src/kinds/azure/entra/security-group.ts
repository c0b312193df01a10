import {
  arm,
  asJsonObject,
  asList,
  CloudError,
  dataPlane,
  getPath,
  type Json,
  type JsonObject,
  listSome,
  type Members,
  MINUTE,
  mapValues,
  nonEmptyString,
  oneOf,
  quote,
  type Resource,
  type StringMap,
  Terminal,
  writeResult,
} from "moorline";

type Api = dataPlane.AzureApi;

const GUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const CREATION_MODES = ["AdoptOrCreate", "AlwaysCreate"];

function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** An id may come from an annotation, which anyone who can edit the object can write. */
function pathOf({ id = "" }: StringMap): string {
  if (GUID.test(id)) return `groups/${id}`;
  throw new Terminal(`${quote(id)} is no id of a group. Fix the annotation serviceoperator.azure.com/resource-id`);
}

/** Display names may repeat. So a group is created under a `uniqueName`, and a repeated create makes no second one. */
function pathByToken(token: string): string {
  return `groups(uniqueName=${encodeURIComponent(literal(`moorline-${token}`))})`;
}

async function getGroup(api: Api, path: string): Promise<JsonObject | undefined> {
  try {
    return await api.graph({ method: "GET", path });
  } catch (error) {
    if (error instanceof CloudError && error.facts.status === 404) return undefined;
    throw error;
  }
}

async function groupCalled(api: Api, displayName: string): Promise<JsonObject | undefined> {
  const query = { $filter: `displayName eq ${literal(displayName)}` };
  const groups = asList((await api.graph({ method: "GET", path: "groups", query })).value).map(asJsonObject);
  if (groups.length <= 1) return groups[0];
  throw new Terminal(
    `Several groups are called ${quote(displayName)}: ${listSome(groups.map(({ id }) => String(id)).sort())}. Name one in the annotation serviceoperator.azure.com/resource-id, or set spec.operatorSpec.creationMode: AlwaysCreate`,
  );
}

function resourceOf(group: JsonObject): Resource<Members, Members> {
  const { id, displayName, description, mailNickname, isAssignableToRole, securityEnabled } = group;
  if (securityEnabled !== true)
    throw new Terminal(
      `The group ${id}, called ${quote(String(displayName))}, is no security group. Choose another spec.displayName`,
    );
  const types = asList(group.groupTypes);
  const membership = types.includes("DynamicMembership") ? "dynamic" : "assigned";
  const membershipType = types.includes("Unified") ? `${membership}m365` : membership;
  return {
    id: { id: String(id) },
    spec: { displayName, description, mailNickname, isAssignableToRole, membershipType },
    status: { entraID: id, displayName, description, groupEmailAddress: mailNickname },
  };
}

function mayAdopt(spec: JsonObject): boolean {
  const mode: Json = getPath(spec, "operatorSpec.creationMode") ?? "AdoptOrCreate";
  const problem = oneOf(...CREATION_MODES)(mode);
  if (problem) throw new Terminal(`spec.operatorSpec.creationMode ${problem}`);
  return mode === "AdoptOrCreate";
}

export default dataPlane.kind({
  service: "entra",
  kind: "SecurityGroup",
  plural: "securitygroups",
  description: "A security group in Microsoft Entra ID. Its members and owners are left alone.",
  fields: {
    displayName: arm.text("Its name, which need not be unique.", { required: true }),
    mailNickname: arm.text("Its mail alias.", { required: true }),
    description: arm.text("What it is for.", { whenOmitted: "clear" }),
    isAssignableToRole: arm.flag("Entra roles can be assigned to it.", { default: false, immutable: true }),
    membershipType: arm.text(
      "`assigned`, or `assignedm365` for a Microsoft 365 group. `enabled` stands for `assigned`.",
      {
        default: "assigned",
        immutable: true,
        validate: oneOf("assigned", "assignedm365", "enabled", "enabledm365"),
        // ASO's schema has these two, and ASO creates a plain group for either.
        normalize: (type) => (String(type).startsWith("enabled") ? "assigned" : type),
      },
    ),
  },
  status: {
    entraID: arm.text("The group's object id."),
    displayName: arm.text("Its name."),
    description: arm.text("What it is for."),
    groupEmailAddress: arm.text("Its mail alias."),
  },
  identity: {
    recovery: "token",
    adoptionKeys: ["id"],
    fromSpec: (_api, spec) =>
      mayAdopt(spec) && spec.displayName ? { displayName: String(spec.displayName) } : undefined,
    fromStatus: ({ entraID }) => (typeof entraID === "string" && entraID !== "" ? { id: entraID } : undefined),
    fromAdoption: async (_api, { id = "" }) => ({ id }),
    async find(api, { token }) {
      const group = token === undefined ? undefined : await getGroup(api, pathByToken(token));
      return { ids: group ? [{ id: String(group.id) }] : [], unreadable: [] };
    },
  },
  // Entra ID replicates a write to the replicas that serve reads.
  lag: MINUTE / 2,
  createLag: 5 * MINUTE,
  classify({ facts: { status } }, sent) {
    if (sent === undefined) return status === 404 ? "absent" : "retry";
    return status === 400 ? "ambiguous" : "retry";
  },

  async read(api, id) {
    const group = await (id.displayName ? groupCalled(api, id.displayName) : getGroup(api, pathOf(id)));
    return group && resourceOf(group);
  },

  async create(api, { displayName, mailNickname, description, isAssignableToRole, membershipType }, { token }) {
    const groupTypes = membershipType === "assignedm365" ? ["Unified"] : [];
    const fixed = { groupTypes, isAssignableToRole, securityEnabled: true, mailEnabled: false };
    const path = pathByToken(token);
    const body = { displayName, mailNickname, description, ...fixed };
    const reply = await api.graph({ method: "PATCH", path, headers: { prefer: "create-if-missing" }, body });
    // The reply is empty if an earlier attempt has made the group.
    const id = nonEmptyString(reply.id) ?? (await getGroup(api, path))?.id;
    if (id === undefined) throw new Error("The new group is not visible yet");
    return writeResult({ id: { id } });
  },

  update: [
    {
      fields: ["displayName", "mailNickname", "description"],
      write: (api, id, { changed }) =>
        api.graph({ method: "PATCH", path: pathOf(id), body: mapValues(changed, (value) => value ?? null) }),
    },
  ],

  delete: (api, id) => api.graph({ method: "DELETE", path: pathOf(id) }),

  azure: {
    inTenant: true,
    operatorOptions: {
      creationMode: arm.text(
        "`AdoptOrCreate`, the default, adopts the one group of this display name. `AlwaysCreate` does not look for one.",
        { writeOnly: "request-only" },
      ),
    },
    exports: {
      configMapsField: "configmaps",
      configMaps: { entraID: ({ entraID }) => nonEmptyString(entraID) },
      secrets: {},
    },
  },
});
