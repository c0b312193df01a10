import type {
  AutoScaling,
  AutoScalingGroup,
  CreateAutoScalingGroupType as Spec,
  Tag,
} from "@aws-sdk/client-auto-scaling";
import type { Aws, AwsChange, Tags } from "moorline";
import { toTagList, unless, withRemedies } from "moorline";
import { hooksGroup, type Id, sourceRules, trafficGroup } from "./attachments.ts";
import { autoscaling } from "./service.ts";

const SCALE_IN = "Declare minSize and desiredCapacity as 0, and wait for the instances to terminate";
const MANAGERS = { "eks:nodegroup-name": "EKS", "elasticbeanstalk:environment-id": "Elastic Beanstalk" };

export default autoscaling.resource<Spec, AutoScalingGroup, "AutoScalingGroupName">("AutoScalingGroup", {
  description: "A group of EC2 instances that Auto Scaling keeps at a desired size.",
  id: {
    key: "AutoScalingGroupName",
    fromStatus: ({ arn = "" }) =>
      /:autoScalingGroupName\/(?<AutoScalingGroupName>.+)$/.exec(arn)?.groups as Id | undefined,
  },
  fields: {
    AvailabilityZones: {
      unordered: true,
      ignoreWhen: ({ AvailabilityZones }) =>
        AvailabilityZones?.length ? undefined : "a group cannot be without zones",
    },
    CapacityRebalance: { default: false },
    DefaultInstanceWarmup: { default: -1 },
    DesiredCapacity: { deletionProtection: true, volatile: true },
    InstanceId: { writeOnly: "request-only" },
    LifecycleHookSpecificationList: { protects: true },
    LoadBalancerNames: { unordered: true },
    MaxInstanceLifetime: { default: 0 },
    MinSize: { deletionProtection: true },
    "MixedInstancesPolicy.LaunchTemplate.Overrides": { unordered: false },
    NewInstancesProtectedFromScaleIn: { default: false, protects: true },
    PlacementGroup: { default: "" },
    SkipZonalShiftValidation: { writeOnly: "request-only" },
    TargetGroupARNs: { unordered: true },
    TerminationPolicies: { default: ["Default"] },
    TrafficSources: sourceRules,
    VPCZoneIdentifier: { normalize: (subnets) => String(subnets).replaceAll(" ", "").split(",").sort() },
  },

  create: {
    op: "createAutoScalingGroup",
    omitEmpty: ["PlacementGroup"],
    // The update that follows attaches the sources that the other two fields lack.
    input: (spec) =>
      spec.LoadBalancerNames?.length || spec.TargetGroupARNs?.length ? { TrafficSources: undefined } : {},
  },
  read: {
    op: "describeAutoScalingGroups",
    idAs: "AutoScalingGroupNames",
    with: { IncludeInstances: false },
    at: "AutoScalingGroups",
    arn: "AutoScalingGroupARN",
    uid: "AutoScalingGroupARN",
    state: ({ Status }) => ({ state: Status === "Delete in progress" ? "deleting" : "ready" }),
  },
  update: [hooksGroup, trafficGroup, { op: "updateAutoScalingGroup", fields: "others", input: completed }],
  delete: ({ client }, id) =>
    unless(
      /AutoScalingGroup name not found/,
      withRemedies({ ResourceInUseFault: SCALE_IN }, client.deleteAutoScalingGroup(id)),
    ),
  list: {
    op: "describeAutoScalingGroups",
    with: { IncludeInstances: false },
    at: "AutoScalingGroups",
    managedBy: ({ Tags = [] }) => Object.entries(MANAGERS).find(([key]) => Tags.some(({ Key }) => Key === key))?.[1],
  },
  tags: {
    inCreate: (tags) => ({ Tags: toTagList(tags).map((tag) => ({ ...tag, PropagateAtLaunch: false })) }),
    add: addTags,
    remove: ({ client }, id, keys) => client.deleteTags({ Tags: keys.map((Key) => tagOf(id, Key)) }),
  },
});

/** Leaves out the live members that AWS would refuse beside the declared ones. */
function completed({ changed, declared }: AwsChange<Spec>): Partial<Spec> {
  const { MixedInstancesPolicy: mixed, CapacityReservationSpecification: reservation } = changed;
  const distribution = mixed?.InstancesDistribution;
  const hasPools = (distribution?.SpotAllocationStrategy ?? "lowest-price") === "lowest-price";
  const targets = Object.entries(reservation?.CapacityReservationTarget ?? {}).filter(([, list]) => list?.length);
  return {
    SkipZonalShiftValidation: declared.SkipZonalShiftValidation,
    CapacityReservationSpecification: reservation && {
      ...reservation,
      CapacityReservationTarget: targets.length > 0 ? Object.fromEntries(targets) : undefined,
    },
    MixedInstancesPolicy:
      mixed && (declared.MixedInstancesPolicy || !(declared.LaunchTemplate || declared.LaunchConfigurationName))
        ? { ...mixed, ...(!hasPools && { InstancesDistribution: { ...distribution, SpotInstancePools: undefined } }) }
        : undefined,
  };
}

function tagOf({ AutoScalingGroupName: ResourceId }: Id, Key: string): Tag {
  return { ResourceId, ResourceType: "auto-scaling-group", Key };
}

/** The spec cannot say whether a tag goes to new instances. One that does keeps doing so, and no other starts to. */
async function addTags({ client }: Aws<AutoScaling>, id: Id, tags: Tags): Promise<unknown> {
  const request = { AutoScalingGroupNames: [id.AutoScalingGroupName], IncludeInstances: false };
  const live = (await client.describeAutoScalingGroups(request)).AutoScalingGroups?.[0]?.Tags ?? [];
  const propagates = (key: string): boolean =>
    live.some(({ Key, PropagateAtLaunch }) => Key === key && PropagateAtLaunch);
  return client.createOrUpdateTags({
    Tags: Object.entries(tags).map(([key, Value]) => ({
      ...tagOf(id, key),
      Value,
      PropagateAtLaunch: propagates(key),
    })),
  });
}
