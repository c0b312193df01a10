import {
  type ArmApi,
  arm,
  asoKinds,
  getPath,
  type Json,
  type JsonObject,
  nonEmptyString,
  quote,
  Terminal,
} from "moorline";

const { azureKind, FIXED, guidName, lowerCase, OMITTED, PROTECTS, sameName, text, WORD } = arm;

const operatorOptions = { namingConvention: text("stable or random: how a name is made where the spec has none.") };

export default asoKinds("authorization", {
  RoleAssignment: {
    description: "Gives a principal a role on the owner.",
    version: "v1api20220401",
    statesResets: true,
    fields: {
      condition: { ...OMITTED, ...PROTECTS },
      conditionVersion: {
        ...OMITTED,
        protects: (_live, declared, observed) => observed.condition !== undefined && declared.condition !== "",
        loweredBy: 'spec.condition as ""',
      },
      delegatedManagedIdentityResourceReference: OMITTED,
      description: OMITTED,
      principalId: { ...WORD, ...FIXED },
      principalType: { ignoreWhen: () => "Azure knows the principal's type" },
      roleDefinitionReference: { normalize: roleGuid, ...FIXED },
    },
    operatorOptions,
    defaultName: guidName(azureKind("authorization", "RoleAssignment")),
    resolveNames,
  },
  RoleDefinition: {
    fields: { type: WORD },
    operatorOptions,
    defaultName: guidName(azureKind("authorization", "RoleDefinition")),
    // A role's id is always at the subscription, so only where it can be assigned tells whose it is.
    importing: {
      query: { $filter: "type eq 'CustomRole'" },
      scopesOf: (role) => [getPath(role, "properties.assignableScopes") ?? "/"].flat().map(String),
    },
  },
});

/**
 * Roles are compared by GUID alone: a manifest may have any subscription in a role's id, and Azure returns the real
 * one.
 */
function roleGuid(id: Json): string {
  return lowerCase(id).replace(/^.*\//, "");
}

async function resolveNames(api: ArmApi, spec: JsonObject): Promise<JsonObject> {
  const name = nonEmptyString(spec.roleDefinitionReference);
  if (name === undefined || name.startsWith("/")) return spec;
  const path = `/subscriptions/${api.subscription}/providers/Microsoft.Authorization/roleDefinitions`;
  const query = { $filter: `roleName eq '${name.replaceAll("'", "''")}'` };
  for await (const role of api.list({ path, apiVersion: "2022-04-01", query })) {
    if (sameName(String(getPath(role, "properties.roleName")), name))
      return { ...spec, roleDefinitionReference: role.id };
  }
  throw new Terminal(`Azure has no role called ${quote(name)}. Fix spec.roleDefinitionReference.wellKnownName`);
}
