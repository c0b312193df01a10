import { EC2 } from "@aws-sdk/client-ec2";
import { RDS } from "@aws-sdk/client-rds";
import { clientOf } from "../../dev/lab/aws.ts";
import type { World } from "./world.ts";

/* What the cloud has of the example network. */

export const NETWORK = "9-network.yaml";
export const NETWORK_SERVICES = ["ec2", "rds"];

/** How many of each the example declares. */
export const DECLARED = {
  acls: 1,
  addresses: 2,
  databases: 1,
  endpoints: 1,
  gateways: 1,
  groups: 3,
  natGateways: 2,
  parameterGroups: 1,
  routeTables: 4,
  subnetGroups: 1,
  subnets: 6,
  vpcs: 1,
};

/** The ids of all that there is, but for what AWS makes by itself. */
export async function networkIds({ lab }: World): Promise<Record<string, string[]>> {
  const [ec2, rds] = [clientOf(EC2, lab), clientOf(RDS, lab)];
  const ids = (items, id: string, isDefault = (_item) => false) =>
    items
      .filter((item) => !isDefault(item) && item.State?.toLowerCase() !== "deleted")
      .map((item) => item[id])
      .sort();
  const { Vpcs } = await ec2.describeVpcs();
  const isInDefaultVpc = ({ VpcId }) => Vpcs.some((vpc) => vpc.IsDefault && vpc.VpcId === VpcId);
  const { DBParameterGroups } = await rds.describeDBParameterGroups();
  return {
    acls: ids((await ec2.describeNetworkAcls()).NetworkAcls, "NetworkAclId", ({ IsDefault }) => IsDefault),
    addresses: ids((await ec2.describeAddresses()).Addresses, "AllocationId"),
    databases: ids((await rds.describeDBInstances()).DBInstances, "DbiResourceId"),
    endpoints: ids((await ec2.describeVpcEndpoints()).VpcEndpoints, "VpcEndpointId"),
    gateways: ids((await ec2.describeInternetGateways()).InternetGateways, "InternetGatewayId", ({ Attachments }) =>
      Attachments.some(isInDefaultVpc),
    ),
    groups: ids(
      (await ec2.describeSecurityGroups()).SecurityGroups,
      "GroupId",
      ({ GroupName }) => GroupName === "default",
    ),
    natGateways: ids((await ec2.describeNatGateways()).NatGateways, "NatGatewayId"),
    parameterGroups: ids(DBParameterGroups, "DBParameterGroupName").filter((name) => !name.startsWith("default")),
    routeTables: ids((await ec2.describeRouteTables()).RouteTables, "RouteTableId", ({ Associations }) =>
      Associations.some(({ Main }) => Main),
    ),
    subnetGroups: ids((await rds.describeDBSubnetGroups()).DBSubnetGroups, "DBSubnetGroupName"),
    subnets: ids((await ec2.describeSubnets()).Subnets, "SubnetId", isInDefaultVpc),
    vpcs: ids(Vpcs, "VpcId", isInDefaultVpc),
  };
}

export async function networkCounts(world: World) {
  return Object.fromEntries(Object.entries(await networkIds(world)).map(([name, ids]) => [name, ids.length]));
}

/** All that is left, snapshots that somebody asked for included. */
export async function networkRemains(world: World) {
  const { DBSnapshots } = await clientOf(RDS, world.lab).describeDBSnapshots({ SnapshotType: "manual" });
  const snapshots = DBSnapshots.map(({ DBInstanceIdentifier }) => `snapshot of ${DBInstanceIdentifier}`);
  return [...Object.values(await networkIds(world)).flat(), ...snapshots];
}

export const FINAL_SNAPSHOT = "snapshot of moorline-example-shop";
