import type { CreateNodegroupRequest } from "@aws-sdk/client-eks";
import { flagOption, type KindOption, type RulesOf, uses } from "moorline";
import { type ChildId, clusterNameRules } from "../children.ts";
import { checkVersion } from "../versions.ts";

export type Spec = CreateNodegroupRequest;
export type Id = ChildId<"nodegroupName">;

export const FORCE_UPDATE = "force-update-version";
export const SIZE_MANAGER = "desired-size-managed-by";
export const AUTOSCALER = "external-autoscaler";
const SIZE_MANAGERS = [AUTOSCALER, "ack-eks-controller"];

export const options: Record<string, KindOption> = {
  [SIZE_MANAGER]: {
    description: `With ${AUTOSCALER}, scalingConfig.desiredSize is only the first size. The default is ack-eks-controller.`,
    validate: (value) => (SIZE_MANAGERS.includes(value) ? undefined : SIZE_MANAGERS.join(" or ")),
    ignores: (value) => (value === AUTOSCALER ? ["scalingConfig.desiredSize"] : []),
  },
  [FORCE_UPDATE]: flagOption(
    "Whether to replace nodes though a disruption budget keeps Pods from being drained. The default is false.",
  ),
};

export const fields: RulesOf<Spec> = {
  clusterName: clusterNameRules,
  nodegroupName: { description: "The name of the node group." },
  capacityType: { default: "ON_DEMAND" },
  instanceTypes: { unordered: true },
  nodeRole: { namesPrincipal: true },
  subnets: { unordered: true },
  remoteAccess: { members: { sourceSecurityGroups: { unordered: true } } },
  launchTemplate: {
    members: {
      id: { immutable: true, dependsOn: uses("ec2", "LaunchTemplate") },
      name: { immutable: true },
      version: { ignoreWhen: shownAsNumber },
    },
  },
  taints: { unordered: true },
  version: { validate: checkVersion, ignoreWhen: decidedByImage },
  releaseVersion: { ignoreWhen: decidedByImage },
};

export function hasCustomImage({ amiType }: Partial<Spec>): boolean {
  return amiType === "CUSTOM";
}

function decidedByImage(_desired: Partial<Spec>, observed: Partial<Spec>): string | undefined {
  return hasCustomImage(observed) ? "The launch template's own AMI decides it" : undefined;
}

function shownAsNumber({ launchTemplate }: Partial<Spec>): string | undefined {
  return launchTemplate?.version?.startsWith("$")
    ? "EKS keeps the number that it stood for, and does not follow the template. Name a version by its number"
    : undefined;
}
