import type * as Sdk from "@aws-sdk/client-eks";
import { Refusal, type ServiceDescription } from "../description.ts";

const states = { at: "status", creating: "CREATING", ready: "ACTIVE", deleting: "DELETING" };

/** An update names the mappings to put, and the identities to take from a role. */
function updatedConfiguration(
  _item: object,
  { configuration }: Sdk.UpdateCapabilityRequest,
  before: Sdk.Capability,
): object {
  const present = before.configuration?.argoCd;
  if (!configuration?.argoCd) return {};
  const { networkAccess = present?.networkAccess, rbacRoleMappings: changes } = configuration.argoCd;
  const byRole = new Map(present?.rbacRoleMappings?.map(({ role, identities = [] }) => [role, identities]));
  for (const { role, identities = [] } of changes?.removeRoleMappings ?? [])
    byRole.set(role, byRole.get(role)?.filter(({ id }) => !identities.some((each) => each.id === id)) ?? []);
  for (const { role, identities = [] } of changes?.addOrUpdateRoleMappings ?? []) byRole.set(role, identities);
  const rbacRoleMappings = [...byRole].flatMap(([role, identities]) =>
    identities.length > 0 ? { role, identities } : [],
  );
  return { configuration: { argoCd: { ...present, networkAccess, rbacRoleMappings } } };
}

function assertNamed(item: Sdk.OidcIdentityProviderConfig, input: Sdk.DescribeIdentityProviderConfigRequest): object {
  const { type, name } = input.identityProviderConfig ?? {};
  if (type !== "oidc" || name !== item.identityProviderConfigName)
    throw new Refusal("ResourceNotFoundException", "The identity provider config was not found");
  return { identityProviderConfig: undefined };
}

export default {
  errors: { exists: "ResourceInUseException", busy: "ResourceInUseException" },
  resources: {
    Capability: {
      key: ["clusterName", "capabilityName"],
      generated: { arn: "arn:capability/{clusterName}/{type}/{capabilityName}/{id}", createdAt: "{now}" },
      states: { ...states, updating: "UPDATING" },
      operations: { UpdateCapability: { verb: "update", store: updatedConfiguration } },
    },
    IdentityProviderConfig: {
      // A cluster has at most one.
      key: ["clusterName"],
      generated: { identityProviderConfigArn: "arn:identityproviderconfig/{clusterName}/oidc/NAME/{id}" },
      states,
      operations: {
        AssociateIdentityProviderConfig: {
          verb: "create",
          store: (item: Sdk.OidcIdentityProviderConfig, { oidc }: Sdk.AssociateIdentityProviderConfigRequest) => ({
            ...oidc,
            oidc: undefined,
            type: "oidc",
            name: oidc?.identityProviderConfigName,
            identityProviderConfigArn: item.identityProviderConfigArn?.replace(
              "NAME",
              String(oidc?.identityProviderConfigName),
            ),
          }),
        },
        DescribeIdentityProviderConfig: { verb: "read", show: assertNamed },
        DisassociateIdentityProviderConfig: { verb: "delete", store: assertNamed },
      },
    },
  },
} satisfies ServiceDescription;
