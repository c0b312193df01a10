import type {
  CreateTargetGroupInput,
  ElasticLoadBalancingV2 as Elb,
  TargetDescription,
  TargetGroup,
} from "@aws-sdk/client-elastic-load-balancing-v2";
import type { Aws, AwsChange } from "moorline";
import { differenceOf } from "moorline";
import { attributeBatches, attributeRules, sortedAttributes, type WithAttributes } from "./attributes.ts";
import { elbv2, idInArn, MANAGED_NAMES } from "./service.ts";

interface Spec extends CreateTargetGroupInput, WithAttributes {
  /** All of the group's targets. Leave it out where ECS, Auto Scaling or a controller registers them. */
  Targets?: TargetDescription[];
}

type Id = { Name: string };

export default elbv2.resource<Spec, TargetGroup, "Name">("TargetGroup", {
  description: "A group of targets to which a load balancer routes requests.",
  id: { key: "Name", fromStatus: idInArn },
  createIsUpsert: true,
  errors: { absent: ["TargetGroupNotFound"] },
  fields: {
    Attributes: attributeRules,
    Targets: { volatile: true },
  },

  create: { op: "createTargetGroup", uid: "TargetGroups.0.TargetGroupArn" },
  read: { op: "describeTargetGroups", idAs: "Names", at: "TargetGroups", arn: "TargetGroupArn", uid: "TargetGroupArn" },
  update: [
    {
      fields: [
        "HealthCheckEnabled",
        "HealthCheckIntervalSeconds",
        "HealthCheckPath",
        "HealthCheckPort",
        "HealthCheckProtocol",
        "HealthCheckTimeoutSeconds",
        "HealthyThresholdCount",
        "Matcher",
        "UnhealthyThresholdCount",
      ],
      write: async ({ client }, id, { changed }) =>
        client.modifyTargetGroup({ ...changed, ...(await addressOf(client, id)) }),
    },
    {
      fields: ["Attributes"],
      read: async ({ client }, id) =>
        sortedAttributes(await client.describeTargetGroupAttributes(await addressOf(client, id))),
      async write({ client }, id, change) {
        for (const Attributes of attributeBatches(change))
          await client.modifyTargetGroupAttributes({ ...(await addressOf(client, id)), Attributes });
      },
    },
    { fields: ["Targets"], read: readTargets, write: writeTargets },
  ],
  delete: async ({ client }, id) => client.deleteTargetGroup(await addressOf(client, id)),
  list: { op: "describeTargetGroups", at: "TargetGroups", id: "TargetGroupName", managedBy: MANAGED_NAMES },
});

async function addressOf(client: Elb, { Name }: Id): Promise<{ TargetGroupArn: string | undefined }> {
  return { TargetGroupArn: (await client.describeTargetGroups({ Names: [Name] })).TargetGroups?.[0]?.TargetGroupArn };
}

/** A deregistered target is still listed while it drains. */
async function readTargets({ client }: Aws<Elb>, id: Id): Promise<Partial<Spec>> {
  const { TargetHealthDescriptions: all = [] } = await client.describeTargetHealth(await addressOf(client, id));
  const registered = all.filter(({ TargetHealth }) => !TargetHealth?.State?.endsWith("draining"));
  return { Targets: registered.flatMap(({ Target }) => Target ?? []) };
}

async function writeTargets({ client }: Aws<Elb>, id: Id, { whole, observed }: AwsChange<Spec>): Promise<void> {
  const keyOf = ({ Id, Port = observed.Port }: TargetDescription): unknown => [Id, Port ?? null];
  const { added, removed } = differenceOf(whole.Targets, observed.Targets, keyOf);
  const address = await addressOf(client, id);
  if (added.length > 0) await client.registerTargets({ ...address, Targets: added });
  if (removed.length > 0) await client.deregisterTargets({ ...address, Targets: removed });
}
