import { arm, asoKinds } from "moorline";

const { each, leftOutWith, OFF, PROTECTS, READ_ONLY, RESETS, SAFEGUARD } = arm;

export default asoKinds("synapse", {
  Workspace: {
    lasting: true,
    fields: {
      azureADOnlyAuthentication: SAFEGUARD,
      managedResourceGroupName: PROTECTS,
      "managedVirtualNetworkSettings.allowedAadTenantIdsForLinking": RESETS,
      trustedServiceBypassEnabled: { ...OFF, ...RESETS },
    },
  },
  WorkspacesBigDataPool: {
    fields: {
      ...each(["autoScale.maxNodeCount", "autoScale.minNodeCount"], leftOutWith("autoScale.enabled", false)),
      "autoPause.delayInMinutes": { ...PROTECTS, ...leftOutWith("autoPause.enabled", false) },
      provisioningState: READ_ONLY,
      // Spark's settings commonly have the keys of storage accounts.
      "sparkConfigProperties.content": { sensitive: true },
    },
  },
});
