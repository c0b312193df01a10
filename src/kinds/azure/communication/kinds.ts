import { arm, asoKinds } from "moorline";

const { accessKeys, sameName } = arm;

export default asoKinds("communication", {
  CommunicationService: { exports: { keys: accessKeys() } },
  Domain: {
    checkSpec: ({ domainManagement, azureName }) =>
      sameName(String(domainManagement), "AzureManaged") && !sameName(String(azureName), "AzureManagedDomain")
        ? "A domain that Azure manages must be named AzureManagedDomain. Set spec.azureName"
        : undefined,
  },
  SenderUsername: {
    checkSpec: ({ username, azureName }) =>
      sameName(String(username), String(azureName))
        ? undefined
        : "A sender must be named as its spec.username. Set spec.azureName",
  },
});
