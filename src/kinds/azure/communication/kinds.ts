import { arm, asoKinds } from "moorline";

const { accessKeys, PROTECTS, sameName } = arm;

export default asoKinds("communication", {
  // It holds phone numbers, identities and chats.
  CommunicationService: { lasting: true, exports: { keys: accessKeys() } },
  Domain: {
    // Azure chooses the address of a domain that it manages, and the records that verify any other.
    lasting: true,
    fields: { domainManagement: PROTECTS },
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
