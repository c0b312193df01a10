import { asJsonObject, asList, getPath } from "../../../src/util/json.ts";
import type { Behaviour } from "../behaviour.ts";
import { merge, placeOf } from "../store.ts";
import { withIdentity } from "./identity.ts";
import { checkReferences } from "./references.ts";

const POOL = {
  ...{ type: "VirtualMachineScaleSets", osType: "Linux", osSKU: "Ubuntu", osDiskSizeGB: 128, osDiskType: "Managed" },
  ...{ maxPods: 250, orchestratorVersion: "1.33", provisioningState: "Succeeded", powerState: { code: "Running" } },
};

const managedCluster: Behaviour = {
  create: { status: 201, polling: "operation", state: "Creating" },
  update: { status: 200, polling: "operation", state: "Updating" },
  delete: { status: 202, polling: "both", state: "Deleting" },
  immutable: ["properties.dnsPrefix"],
  defaults: ({ place }) => ({
    sku: { name: "Base", tier: "Free" },
    properties: {
      ...{ kubernetesVersion: "1.33", currentKubernetesVersion: "1.33.5", powerState: { code: "Running" } },
      ...{ enableRBAC: true, servicePrincipalProfile: { clientId: "msi" }, fqdn: `${place.name}.azmk8s.invalid` },
      nodeResourceGroup: `MC_${placeOf(place.parent).name}_${place.name}`,
      networkProfile: { loadBalancerSku: "standard", outboundType: "loadBalancer", serviceCidr: "10.0.0.0/16" },
    },
  }),
  finish(body, write) {
    const pools = asList(getPath(body, "properties.agentPoolProfiles")).map(asJsonObject);
    checkReferences(write, ...pools.map(({ vnetSubnetID }) => vnetSubnetID));
    const properties = { agentPoolProfiles: pools.map((pool) => merge(POOL, pool)) };
    return withIdentity(merge(body, { properties }), write);
  },
};

export const containerService: Record<string, Behaviour> = {
  "microsoft.containerservice/managedclusters": managedCluster,
};
