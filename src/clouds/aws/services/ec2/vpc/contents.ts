import type { EC2 } from "@aws-sdk/client-ec2";
import { filtersOf, type Id } from "../common.ts";

/** The ids of the usual things that keep a VPC from being deleted. A first page of each is enough to name some. */
export async function contentsOf(client: EC2, { id }: Id): Promise<string[]> {
  const within = { Filters: filtersOf({ "vpc-id": id }) };
  const attached = { Filters: filtersOf({ "attachment.vpc-id": id }) };
  const { Subnets = [] } = await client.describeSubnets(within);
  const { InternetGateways = [] } = await client.describeInternetGateways(attached);
  const { RouteTables = [] } = await client.describeRouteTables(within);
  const { SecurityGroups = [] } = await client.describeSecurityGroups(within);
  const { NetworkAcls = [] } = await client.describeNetworkAcls(within);
  return [
    ...Subnets.map(({ SubnetId }) => SubnetId),
    ...InternetGateways.map(({ InternetGatewayId }) => InternetGatewayId),
    ...RouteTables.map(({ RouteTableId, Associations }) => !Associations?.some(({ Main }) => Main) && RouteTableId),
    ...SecurityGroups.map(({ GroupId, GroupName }) => GroupName !== "default" && GroupId),
    ...NetworkAcls.map(({ NetworkAclId, IsDefault }) => !IsDefault && NetworkAclId),
  ].filter((blocker) => typeof blocker === "string");
}
