import type { KindInfo } from "./kind-info.ts";

/** The Azure kinds of the releases that served only part of ASO's, by service. */
const FIRST_KINDS: Record<string, string[]> = {
  arm: ["ArmResource"],
  authorization: ["RoleAssignment"],
  keyvault: ["Vault"],
  managedidentity: ["FederatedIdentityCredential", "UserAssignedIdentity"],
  network: ["NetworkSecurityGroup", "VirtualNetwork", "VirtualNetworksSubnet"],
  resources: ["ResourceGroup"],
  servicebus: [
    "Namespace",
    "NamespacesQueue",
    "NamespacesTopic",
    "NamespacesTopicsSubscription",
    "NamespacesTopicsSubscriptionsRule",
  ],
  storage: [
    "StorageAccount",
    "StorageAccountsBlobService",
    "StorageAccountsBlobServicesContainer",
    "StorageAccountsQueueService",
    "StorageAccountsQueueServicesQueue",
  ],
};

/**
 * Whether the kind came after those releases. Flags written for them say `azure`, `network` or `Topic` without meaning
 * such a kind, and ASO may be serving it. So those names alone never require its CRD, nor take it over.
 */
export function isAddedKind({ cloud, module, service, kind }: KindInfo): boolean {
  return cloud === "azure" && module !== undefined && !FIRST_KINDS[service]?.includes(kind);
}

/** Whether the service's name once stood for fewer kinds. */
export function hasGrown(service: string): boolean {
  return Object.hasOwn(FIRST_KINDS, service);
}
