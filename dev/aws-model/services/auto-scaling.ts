import type {
  AutoScalingGroup,
  CreateAutoScalingGroupType,
  DeleteAutoScalingGroupType,
  PutLifecycleHookType,
  TrafficSourceIdentifier,
} from "@aws-sdk/client-auto-scaling";
import { type OperationDescription, Refusal, type ServiceDescription, Violation } from "../description.ts";

type Group = AutoScalingGroup & { LifecycleHooks?: Partial<PutLifecycleHookType>[] };
type Sources = { TrafficSources: TrafficSourceIdentifier[] };

const otherSources = ({ TrafficSources = [] }: Group, input: Sources): TrafficSourceIdentifier[] =>
  TrafficSources.filter((own) => !input.TrafficSources.some(({ Identifier }) => Identifier === own.Identifier));

const otherHooks = ({ LifecycleHooks = [] }: Group, input: PutLifecycleHookType): Partial<PutLifecycleHookType>[] =>
  LifecycleHooks.filter(({ LifecycleHookName }) => LifecycleHookName !== input.LifecycleHookName);

const identifiersOf = ({ TrafficSources = [] }: Group, type: string): unknown[] =>
  TrafficSources.filter(({ Type }) => Type === type).map(({ Identifier }) => Identifier);

const update = (store: OperationDescription["store"]): OperationDescription => ({ verb: "update", store });

export default {
  errors: { absent: "ValidationException", exists: "AlreadyExistsFault", busy: "ScalingActivityInProgressFault" },
  resources: {
    AutoScalingGroup: {
      key: ["AutoScalingGroupName"],
      generated: {
        AutoScalingGroupARN: "arn:autoScalingGroup:{id}:autoScalingGroupName/{AutoScalingGroupName}",
        CreatedTime: "{now}",
      },
      aliases: { AutoScalingGroupNames: "AutoScalingGroupName" },
      defaults: { DefaultCooldown: 300, HealthCheckType: "EC2", TerminationPolicies: ["Default"] },
      show: (group: Group) => ({
        LoadBalancerNames: identifiersOf(group, "elb"),
        TargetGroupARNs: identifiersOf(group, "elbv2"),
      }),
      operations: {
        CreateAutoScalingGroup: {
          verb: "create",
          store: (_group: Group, input: CreateAutoScalingGroupType) => ({
            DesiredCapacity: input.DesiredCapacity ?? input.MinSize,
            LifecycleHooks: input.LifecycleHookSpecificationList,
            TrafficSources: [
              ...(input.LoadBalancerNames ?? []).map((Identifier) => ({ Identifier, Type: "elb" })),
              ...(input.TargetGroupARNs ?? []).map((Identifier) => ({ Identifier, Type: "elbv2" })),
              ...(input.TrafficSources ?? []),
            ],
          }),
        },
        DescribeAutoScalingGroups: { verb: "list", emptyIfAbsent: true },
        DeleteAutoScalingGroup: {
          verb: "delete",
          store({ DesiredCapacity }: Group, { ForceDelete }: DeleteAutoScalingGroupType) {
            if (ForceDelete) throw new Violation("A forced delete terminates the group's instances");
            if (DesiredCapacity) throw new Refusal("ResourceInUseFault", "The group still has instances");
            return undefined;
          },
        },
        AttachTrafficSources: update((_group: Group, input: Sources, before: Group) => ({
          TrafficSources: [...otherSources(before, input), ...input.TrafficSources],
        })),
        DetachTrafficSources: update((_group: Group, input: Sources, before: Group) => ({
          TrafficSources: otherSources(before, input),
        })),
        DescribeLifecycleHooks: "read",
        PutLifecycleHook: update((group: Group, input: PutLifecycleHookType) => ({
          LifecycleHooks: [...otherHooks(group, input), input],
        })),
        DeleteLifecycleHook: update((group: Group, input: PutLifecycleHookType) => ({
          LifecycleHooks: otherHooks(group, input),
        })),
      },
    },
  },
} satisfies ServiceDescription;
