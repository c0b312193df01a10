import { type ArmKeys, arm, asJsonObject, asList, asoKinds, type JsonObject } from "moorline";

const { SETTLED } = arm;

export default asoKinds("containerservice", {
  Fleet: { exports: { keys: kubeconfig("listCredentials", "userCredentials") } },
  FleetsMember: { errors: { transient: ["DependentResourceNotFound"] } },
  ManagedCluster: {
    lasting: true,
    fields: { agentPoolProfiles: { extendedBy: { key: "name" } } },
    errors: { transient: ["CustomKubeletIdentityMissingPermissionError"] },
    exports: {
      keys: [
        kubeconfig("listClusterAdminCredential", "adminCredentials"),
        kubeconfig("listClusterUserCredential", "userCredentials"),
      ],
    },
  },
  ManagedClustersAgentPool: { ownerWritableIn: SETTLED, errors: { transient: ["NodePoolMcVersionIncompatible"] } },
});

function kubeconfig(action: string, name: string): ArmKeys {
  const fromReply = ({ kubeconfigs }: JsonObject): JsonObject => ({
    [name]: Buffer.from(String(asJsonObject(asList(kubeconfigs)[0]).value ?? ""), "base64").toString(),
  });
  return { action, names: [name], fromReply };
}
