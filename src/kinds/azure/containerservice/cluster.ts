import { arm, type FieldFacts, getPath, type JsonObject } from "moorline";
import { comparedFields, upgraded } from "./pools.ts";

const { each, FIXED, isUrlWithPassword, OFF, oneOf, PROTECTS, RESETS, SAFEGUARD, within, WORD } = arm;

const BALANCER = "networkProfile.loadBalancerProfile";

/** A load balancer gets its outbound addresses in one of these ways. */
const OUTBOUND = ["managedOutboundIPs", "outboundIPPrefixes", "outboundIPs"].map((name) => `${BALANCER}.${name}`);

const GUARDING_ADDON = { protects: true, loweredBy: "it with enabled: false" };

function leavesBalancer(declared: JsonObject): boolean {
  return !/^loadBalancer$/i.test(String(getPath(declared, "networkProfile.outboundType") ?? "loadBalancer"));
}

export const clusterFields: FieldFacts = {
  ...within("agentPoolProfiles.", comparedFields),
  ...oneOf(...OUTBOUND),
  ...each(["dnsPrefix", "fqdnSubdomain", "nodeResourceGroup"], { ...WORD, ...FIXED }),
  ...each(["httpProxyConfig.httpProxy", "httpProxyConfig.httpsProxy"], { sensitive: isUrlWithPassword }),
  // The control plane manages the nodes and load balancers with its identity.
  "identity.type": PROTECTS,
  "identity.userAssignedIdentities": { protects: (_live, declared) => !getPath(declared, "identity.type") },
  ...each(
    ["diskCSIDriver", "fileCSIDriver", "snapshotController"].map((name) => `storageProfile.${name}.enabled`),
    { satisfiedBy: undefined },
  ),
  [BALANCER]: { leftOutWhen: leavesBalancer },
  "aadProfile.adminGroupObjectIDs": RESETS,
  addonProfiles: {
    protectedEntries: each(["azureKeyvaultSecretsProvider", "azurepolicy", "omsagent"], GUARDING_ADDON),
  },
  agentPoolProfiles: { extendedBy: { key: "name" } },
  "apiServerAccessProfile.disableRunCommand": SAFEGUARD,
  disableLocalAccounts: SAFEGUARD,
  enableRBAC: { satisfiedBy: undefined },
  kubernetesVersion: upgraded("kubernetesVersion"),
  "networkProfile.ipFamilies": { unordered: false },
  "upgradeSettings.overrideSettings.forceUpgrade": { ...OFF, ...RESETS },
};
