import { EC2 } from "@aws-sdk/client-ec2";
import { ElasticLoadBalancingV2 } from "@aws-sdk/client-elastic-load-balancing-v2";
import { clientOf } from "../../dev/lab/aws.ts";
import type { World } from "../support/world.ts";
import type { Live } from "./fixture.ts";
import { readTagList } from "./sdk.ts";

export const elbOf = ({ lab }: World): ElasticLoadBalancingV2 => clientOf(ElasticLoadBalancingV2, lab);

export const byKey = (attributes: { Key?: string }[]) =>
  attributes.toSorted((one, other) => one.Key.localeCompare(other.Key));

/** A resource with its tags. `spec` has the members that its reply lacks or names otherwise. */
export async function liveOf(world: World, arn: string, reply: object, spec: object = {}): Promise<Live> {
  const { TagDescriptions } = await elbOf(world).describeTags({ ResourceArns: [arn] });
  const { all, own } = readTagList(TagDescriptions[0].Tags);
  return { arn, spec: { ...reply, ...spec, tags: own }, status: reply, tags: all };
}

export async function defaultSubnets({ lab }: World) {
  const Filters = [{ Name: "default-for-az", Values: ["true"] }];
  return (await clientOf(EC2, lab).describeSubnets({ Filters })).Subnets;
}

export async function twoSubnets(world: World) {
  return (await defaultSubnets(world)).slice(0, 2).map(({ SubnetId }) => SubnetId);
}
