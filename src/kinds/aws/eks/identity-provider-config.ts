import type { AssociateIdentityProviderConfigRequest, OidcIdentityProviderConfig } from "@aws-sdk/client-eks";
import { needed } from "moorline";
import { type ChildId, CLUSTERS, parentClusterRules } from "./children.ts";
import { eks } from "./service.ts";
import { stateOf } from "./state.ts";

type Spec = AssociateIdentityProviderConfigRequest;
type Id = ChildId<"name">;

export default eks.resource<Spec, OidcIdentityProviderConfig, Id>("IdentityProviderConfig", {
  description: "An OpenID Connect provider whose users can sign in to an Amazon EKS cluster.",
  id: {
    fromSpec: (_aws, { clusterName, oidc }) => idOf(clusterName, oidc?.identityProviderConfigName),
    // The ARN ends with the cluster, the type, the name and an id.
    fromStatus: ({ arn = "" }) => idOf(arn.split("/")[1], arn.split("/")[3]),
    fromAdoption: (_aws, fields, { clusterName, oidc }) => ({
      clusterName: needed(fields.clusterName ?? clusterName, "clusterName"),
      name: needed(fields.identityProviderConfigName ?? oidc?.identityProviderConfigName, "identityProviderConfigName"),
    }),
  },
  modelOnly: true,
  fields: { clusterName: parentClusterRules },

  create: ({ client }, { clusterName, oidc }, { tags, token }) =>
    client.associateIdentityProviderConfig({ clusterName, oidc, tags, clientRequestToken: token }),
  address: (_aws, { name }) => ({ identityProviderConfig: { type: "oidc", name } }),
  read: {
    op: "describeIdentityProviderConfig",
    at: "identityProviderConfig.oidc",
    arn: "identityProviderConfigArn",
    uid: "identityProviderConfigArn",
    state: stateOf,
    map: (oidc) => ({ spec: { oidc: oidc as Spec["oidc"] } }),
  },
  delete: "disassociateIdentityProviderConfig",
  list: {
    within: CLUSTERS,
    op: "listIdentityProviderConfigs",
    at: "identityProviderConfigs",
    fields: (config, clusterName) => ({ clusterName, identityProviderConfigName: (config as Id).name }),
  },
});

function idOf(clusterName?: string, name?: string): Id | undefined {
  return clusterName && name ? { clusterName, name } : undefined;
}
