import type { ArgoCdRoleMapping, Capability, CreateCapabilityRequest, UpdateArgoCdConfig } from "@aws-sdk/client-eks";
import { type AwsChange, differenceOf, unlessEmpty } from "moorline";
import { type ChildId, CLUSTERS, clusterNameRules, namedInCluster } from "./children.ts";
import { eks } from "./service.ts";
import { stateOf } from "./state.ts";
import { followsUpdates, trackedUpdate } from "./updates.ts";

type Spec = CreateCapabilityRequest;
type Id = ChildId<"capabilityName">;

export default eks.resource<Spec, Capability, Id>("Capability", {
  description: "A tool, such as Argo CD, that Amazon EKS runs for a cluster.",
  id: {
    ...namedInCluster("capabilityName"),
    // The ARN ends with the cluster, the type, the name and an id.
    fromStatus({ arn = "" }) {
      const [, clusterName, , capabilityName] = arn.split("/");
      return clusterName && capabilityName ? { clusterName, capabilityName } : undefined;
    },
  },
  modelOnly: true,
  ...followsUpdates,
  errors: { ...followsUpdates.errors, ambiguous: [/trust policy/i] },
  fields: {
    clusterName: clusterNameRules,
    roleArn: { namesPrincipal: true },
    "configuration.argoCd.awsIdc": { immutable: true },
    "configuration.argoCd.namespace": { immutable: true },
    // Without endpoints, the server is public.
    "configuration.argoCd.networkAccess.vpceIds": { unordered: true, protects: true },
    "configuration.argoCd.rbacRoleMappings": { unordered: true, members: { identities: { unordered: true } } },
  },

  create: { op: "createCapability", at: "capability", uid: "arn", token: "clientRequestToken" },
  read: { op: "describeCapability", at: "capability", arn: "arn", uid: "arn", state: stateOf },
  update: [
    trackedUpdate<Spec, Id>(["configuration", "deletePropagationPolicy", "roleArn"], (client, id, change) => {
      const { configuration, deletePropagationPolicy, roleArn } = change.changed;
      return client.updateCapability({
        ...id,
        configuration: configuration && { argoCd: argoCdChanges(change) },
        deletePropagationPolicy,
        roleArn,
      });
    }),
  ],
  delete: "deleteCapability",
  list: { within: CLUSTERS, op: "listCapabilities", at: "capabilities" },
});

function argoCdChanges({ changed, observed }: AwsChange<Spec>): UpdateArgoCdConfig {
  const present = observed.configuration?.argoCd?.rbacRoleMappings ?? [];
  const { networkAccess, rbacRoleMappings: wanted = present } = changed.configuration?.argoCd ?? {};
  const addOrUpdateRoleMappings = unlessEmpty(wanted.filter((mapping) => lackedBy(present, mapping).length > 0));
  // A mapping that is put replaces its role's identities, so it needs no removal.
  const others = present.filter(({ role }) => !addOrUpdateRoleMappings?.some((mapping) => mapping.role === role));
  const removeRoleMappings = unlessEmpty(others.flatMap((mapping) => lackedBy(wanted, mapping)));
  const hasChanges = addOrUpdateRoleMappings ?? removeRoleMappings;
  return { networkAccess, rbacRoleMappings: hasChanges && { addOrUpdateRoleMappings, removeRoleMappings } };
}

/** The mapping with only the identities to which the others do not give its role, if there are any. */
function lackedBy(others: ArgoCdRoleMapping[], { role, identities }: ArgoCdRoleMapping): ArgoCdRoleMapping[] {
  const granted = others.filter((other) => other.role === role).flatMap((other) => other.identities ?? []);
  const { added } = differenceOf(identities, granted);
  return added.length > 0 ? [{ role, identities: added }] : [];
}
