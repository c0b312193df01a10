import { type ArmKeys, arm, asJsonObject, asList, asoKinds, type JsonObject } from "moorline";
import { clusterFields } from "./cluster.ts";
import { completePools, poolFields } from "./pools.ts";

const { FIXED, oneOf, PROTECTS, SAFEGUARD, SETTLED } = arm;

const SCHEDULES = ["absoluteMonthly", "daily", "relativeMonthly", "weekly"].map(
  (name) => `maintenanceWindow.schedule.${name}`,
);

export default asoKinds("containerservice", {
  Fleet: { lasting: true, exports: { keys: kubeconfig("listCredentials", "userCredentials") } },
  // Without a strategy, a run upgrades the members in no stages and with no waits.
  FleetsAutoUpgradeProfile: { fields: { disabled: SAFEGUARD, updateStrategyReference: PROTECTS } },
  FleetsMember: { fields: { clusterResourceReference: FIXED }, errors: { transient: ["DependentResourceNotFound"] } },
  FleetsUpdateRun: {
    fields: oneOf("strategy", "updateStrategyReference"),
  },
  MaintenanceConfiguration: {
    fields: {
      // With no window, AKS may drain nodes at any time.
      ...oneOf(...SCHEDULES, "timeInWeek"),
      ...oneOf("maintenanceWindow", "timeInWeek"),
    },
  },
  ManagedCluster: {
    lasting: true,
    fields: clusterFields,
    completeUpdate: completePools,
    errors: { transient: ["CustomKubeletIdentityMissingPermissionError"] },
    exports: {
      keys: [
        kubeconfig("listClusterAdminCredential", "adminCredentials"),
        kubeconfig("listClusterUserCredential", "userCredentials"),
      ],
    },
  },
  ManagedClustersAgentPool: {
    fields: poolFields,
    ownerWritableIn: SETTLED,
    errors: { transient: ["NodePoolMcVersionIncompatible"] },
  },
  TrustedAccessRoleBinding: { fields: { sourceResourceReference: FIXED } },
});

function kubeconfig(action: string, name: string): ArmKeys {
  const fromReply = ({ kubeconfigs }: JsonObject): JsonObject => ({
    [name]: Buffer.from(String(asJsonObject(asList(kubeconfigs)[0]).value ?? ""), "base64").toString(),
  });
  return { action, names: [name], fromReply };
}
