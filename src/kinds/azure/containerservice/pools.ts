/* An agent pool, which is a kind of its own and also an item of a cluster's `agentPoolProfiles`. */

import {
  type ArmRules,
  type ArmUpdate,
  arm,
  asJsonObject,
  asList,
  type FieldFacts,
  filterEntries,
  type Json,
  type JsonObject,
} from "moorline";

const { each, isChanged, leftOutWith, overLiveItems, PARTIAL_VERSION, PROTECTS, RESETS, SAFEGUARD } = arm;

/** The labels and taints that AKS adds, as to a pool of spot machines. */
const ADDED = /^kubernetes\.azure\.com\//;

/** Compares the parts that both versions have. */
function isLater(version: Json | undefined, than: Json | undefined): boolean {
  const partsOf = (text: Json | undefined): number[] => String(text).split(".").map(Number);
  const others = partsOf(than);
  const differences = partsOf(version)
    .slice(0, others.length)
    .map((part, index) => part - Number(others[index]));
  return (differences.find((difference) => difference !== 0) ?? 0) > 0;
}

/** An upgrade channel moves the version on, and AKS refuses a whole PUT that has the earlier one. */
export function upgraded(name: string): ArmRules {
  return {
    ...PARTIAL_VERSION,
    ignoreWhen: (desired, observed) =>
      isLater(observed[name], desired[name]) ? "AKS runs a later version, and cannot go back" : undefined,
  };
}

/** The rules of comparison, which hold in both places. */
export const comparedFields: FieldFacts = {
  count: { ignoreWhen: ({ enableAutoScaling }) => (enableAutoScaling ? "the autoscaler decides it" : undefined) },
  ...each(["kubeletConfig.cpuCfsQuota", "kubeletConfig.failSwapOn"], { satisfiedBy: undefined }),
  nodeLabels: { normalize: (labels) => filterEntries(asJsonObject(labels), (key) => !ADDED.test(key)) },
  nodeTaints: {
    normalize: (taints) =>
      asList(taints)
        .map(String)
        .filter((taint) => !ADDED.test(taint))
        .sort(),
  },
  orchestratorVersion: upgraded("orchestratorVersion"),
};

export const poolFields: FieldFacts = {
  ...comparedFields,
  ...each(["maxCount", "minCount"], leftOutWith("enableAutoScaling", false)),
  ...each(["maxPods", "spotMaxPrice", "type", "workloadRuntime"], PROTECTS),
  enableAutoScaling: SAFEGUARD,
  enableEncryptionAtHost: SAFEGUARD,
  enableFIPS: SAFEGUARD,
  "networkProfile.allowedHostPorts": RESETS,
};

/** Applies to the pools in a cluster's body what `poolFields` does for a pool of its own. */
export function completePools(body: JsonObject, update: ArmUpdate): JsonObject {
  // AKS keeps the labels and taints that a PUT omits.
  const cleared: JsonObject = isChanged(update, "agentPoolProfiles") ? { nodeLabels: {}, nodeTaints: [] } : {};
  return overLiveItems(body, update, "agentPoolProfiles", "name", (pool, live) => {
    const merged: JsonObject = { ...live, ...filterEntries(cleared, (name) => name in live), ...pool };
    const { count, orchestratorVersion } = live;
    const { minCount: _min, maxCount: _max, ...fixedSize } = merged;
    return {
      ...(merged.enableAutoScaling ? { ...merged, count } : { ...fixedSize, ...pool }),
      ...(isLater(orchestratorVersion, pool.orchestratorVersion) && { orchestratorVersion }),
    };
  });
}
