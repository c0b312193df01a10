import { EC2 } from "@aws-sdk/client-ec2";
import { ECS } from "@aws-sdk/client-ecs";
import { ElasticLoadBalancingV2 } from "@aws-sdk/client-elastic-load-balancing-v2";
import { ElastiCache } from "@aws-sdk/client-elasticache";
import { expect, test } from "vitest";
import { clientOf } from "../../dev/lab/aws.ts";
import { MINUTE } from "../../src/util/clock.ts";
import { useBackend } from "../conformance/backend.ts";
import { applyInTurn, exampleObjects, shuffled, WEB_SERVICE } from "../support/example.ts";

const world = useBackend({ services: ["ec2", "ecs", "elasticache", "elbv2"] }, 1);
const objects = exampleObjects(WEB_SERVICE);

async function inAws() {
  const [ec2, ecs, elb, cache] = [EC2, ECS, ElasticLoadBalancingV2, ElastiCache].map((type) =>
    clientOf(type, world.lab),
  );
  const { clusterArns } = await ecs.listClusters({});
  const servicesOf = async (cluster) => (await ecs.describeServices({ cluster, services: ["web"] })).services;
  return {
    services: (await Promise.all(clusterArns.map(servicesOf))).flat(),
    definitions: (await ecs.listTaskDefinitions({ status: "ACTIVE" })).taskDefinitionArns,
    balancers: (await elb.describeLoadBalancers({})).LoadBalancers,
    targetGroups: (await elb.describeTargetGroups({})).TargetGroups,
    caches: (await cache.describeReplicationGroups({})).ReplicationGroups,
    subnetGroups: (await cache.describeCacheSubnetGroups({})).CacheSubnetGroups,
    vpcs: (await ec2.describeVpcs({})).Vpcs.filter(({ IsDefault }) => !IsDefault),
  };
}

const snapshots = async () => (await clientOf(ElastiCache, world.lab).describeSnapshots({})).Snapshots.length;

test.each([
  ["dependents first", objects],
  ["dependencies first", objects.toReversed()],
  ["in a random order", shuffled(objects, 1)],
])("the example web service, applied %s, converges, is quiet, and leaves only a snapshot", async (_order, ordered) => {
  const [before, namespace] = [await snapshots(), await world.namespace()];
  const handles = await applyInTurn(world, ordered, namespace.name);
  for (const handle of handles) await handle.ready(5 * MINUTE);
  const live = await inAws();
  const [{ LoadBalancerArn }, { TargetGroupArn }] = [live.balancers[0], live.targetGroups[0]];
  expect(live).toMatchObject({
    services: [
      { desiredCount: 2, taskDefinition: live.definitions[0], loadBalancers: [{ targetGroupArn: TargetGroupArn }] },
    ],
    targetGroups: [{ LoadBalancerArns: [LoadBalancerArn], VpcId: live.vpcs[0].VpcId }],
    caches: [{ Status: "available", TransitEncryptionEnabled: true }],
  });

  const writes = world.watchWrites();
  for (const handle of handles) await handle.resync();
  expect(writes()).toEqual([]);

  await Promise.all(handles.map((handle) => handle.delete()));
  for (const handle of handles) await handle.gone(10 * MINUTE);
  expect(Object.values(await inAws()).flat()).toEqual([]);
  expect(await snapshots()).toBe(before + 1);
});
