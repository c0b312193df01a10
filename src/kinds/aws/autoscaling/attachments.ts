/* What calls of their own attach to a group: traffic sources and lifecycle hooks. */
import type {
  AutoScaling,
  CreateAutoScalingGroupType as Spec,
  TrafficSourceIdentifier,
} from "@aws-sdk/client-auto-scaling";
import type { AwsUpdate, Json } from "moorline";
import { asJsonObject, asList, differenceOf, inBatches } from "moorline";

export type Id = { AutoScalingGroupName: string };

/** The hooks that CodeDeploy and ECS add, and depend on. */
const MANAGED_HOOK = /^(CodeDeploy-managed-|ecs-managed-draining-)/;
const SOURCES_PER_CALL = 10;

/** A load balancer or a target group shows both in its own field and as a traffic source. It stays while either declares it. */
export const trafficGroup: AwsUpdate<AutoScaling, Spec, Id> = {
  fields: ["LoadBalancerNames", "TargetGroupARNs", "TrafficSources"],
  async write({ client }, id, { changed, declared, observed }) {
    const live = Object.keys(changed).flatMap((field) => sourcesIn({ [field]: Object(observed)[field] }));
    const { added } = differenceOf(sourcesIn(declared), sourcesIn(observed), identifierOf);
    const { removed } = differenceOf(sourcesIn(declared), live, identifierOf);
    for (const TrafficSources of batchesOf(added)) await client.attachTrafficSources({ ...id, TrafficSources });
    for (const TrafficSources of batchesOf(removed)) await client.detachTrafficSources({ ...id, TrafficSources });
  },
};

/** Further load balancers and target groups are left to their own fields, unless an edit has just removed them from this one. */
export const sourceRules = { satisfiedBy: hasSources, mayBecome: hasSources };

function hasSources(declared: Json, observed: Json): boolean {
  const { added, removed } = differenceOf(asList(declared), asList(observed), (each) => asJsonObject(each).identifier);
  return added.length === 0 && removed.every((each) => /^elb(v2)?$/.test(String(asJsonObject(each).type)));
}

export const hooksGroup: AwsUpdate<AutoScaling, Spec, Id> = {
  fields: ["LifecycleHookSpecificationList"],
  async read({ client }, id) {
    const { LifecycleHooks = [] } = await client.describeLifecycleHooks(id);
    const hooks = LifecycleHooks.map(({ LifecycleHookName, LifecycleTransition, ...rest }) => ({
      ...rest,
      LifecycleHookName,
      LifecycleTransition,
    }));
    return { LifecycleHookSpecificationList: hooks.filter((hook) => !MANAGED_HOOK.test(hook.LifecycleHookName ?? "")) };
  },
  async write({ client }, id, { whole: { LifecycleHookSpecificationList: wanted = [] }, observed }) {
    const { removed } = differenceOf(wanted, observed.LifecycleHookSpecificationList, (hook) => hook.LifecycleHookName);
    for (const hook of wanted) await client.putLifecycleHook({ ...hook, ...id });
    for (const { LifecycleHookName } of removed) await client.deleteLifecycleHook({ ...id, LifecycleHookName });
  },
};

function sourcesIn({
  LoadBalancerNames = [],
  TargetGroupARNs = [],
  TrafficSources = [],
}: Partial<Spec>): TrafficSourceIdentifier[] {
  return [
    ...LoadBalancerNames.map((Identifier) => ({ Identifier, Type: "elb" })),
    ...TargetGroupARNs.map((Identifier) => ({ Identifier, Type: "elbv2" })),
    ...TrafficSources,
  ];
}

function identifierOf({ Identifier }: TrafficSourceIdentifier): string | undefined {
  return Identifier;
}

function batchesOf(sources: TrafficSourceIdentifier[]): TrafficSourceIdentifier[][] {
  return inBatches([...new Map(sources.map((each) => [each.Identifier, each])).values()], SOURCES_PER_CALL);
}
