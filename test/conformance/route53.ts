import { Route53 } from "@aws-sdk/client-route-53";
import { clientOf } from "../../dev/lab/aws.ts";
import type { World } from "../support/world.ts";
import { readTagList } from "./sdk.ts";

export const route53 = (world: World) => clientOf(Route53, world.lab);

export async function newZone(world: World, name: string) {
  const request = { Name: `${name}.test`, CallerReference: crypto.randomUUID() };
  return (await route53(world).createHostedZone(request)).HostedZone.Id;
}

export function changeRecord(world: World, HostedZoneId: string, Action, ResourceRecordSet) {
  const ChangeBatch = { Changes: [{ Action, ResourceRecordSet }] };
  return route53(world).changeResourceRecordSets({ HostedZoneId, ChangeBatch });
}

export function addressRecord(Name: string, Value = "192.0.2.9") {
  return { Name, Type: "A", TTL: 60, ResourceRecords: [{ Value }] };
}

/** Without those that come with the zone. */
export async function recordsOf(world: World, HostedZoneId: string) {
  const { ResourceRecordSets } = await route53(world).listResourceRecordSets({ HostedZoneId });
  return ResourceRecordSets.filter(({ Type }) => Type !== "NS" && Type !== "SOA");
}

export async function tagsOf(world: World, ResourceType, id: string) {
  const { ResourceTagSet } = await route53(world).listTagsForResource({
    ResourceType,
    ResourceId: id.split("/").at(-1),
  });
  return readTagList(ResourceTagSet.Tags);
}
