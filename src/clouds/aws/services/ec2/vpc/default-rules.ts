import type { EC2, IpPermission } from "@aws-sdk/client-ec2";
import type { AwsPart } from "../../../kind.ts";
import { eachItem, firstWhere } from "../../../paging.ts";
import { filtersOf, type Id } from "../common.ts";
import type { Spec } from "./resource.ts";

interface DefaultRules {
  GroupId: string | undefined;
  ingress: IpPermission[];
  egress: IpPermission[];
}

/** What is left of the rules that the default group started with. A VPC that another account shares shows no such group. */
async function readDefaultRules(client: EC2, { id }: Id): Promise<DefaultRules | undefined> {
  const Filters = filtersOf({ "vpc-id": id, "group-name": "default" });
  const groups = eachItem(
    (NextToken) => client.describeSecurityGroups({ Filters, NextToken }),
    (page) => [page.SecurityGroups, page.NextToken],
  );
  const group = await firstWhere(groups, ({ GroupName }) => GroupName === "default");
  if (group === undefined) return undefined;
  const { GroupId, IpPermissions, IpPermissionsEgress } = group;
  return {
    GroupId,
    ingress: forAllTraffic(IpPermissions, ({ UserIdGroupPairs = [] }) =>
      UserIdGroupPairs.filter((pair) => pair.GroupId === GroupId).map(() => ({ UserIdGroupPairs: [{ GroupId }] })),
    ),
    egress: forAllTraffic(IpPermissionsEgress, ({ IpRanges = [], Ipv6Ranges = [] }) => [
      ...IpRanges.filter(({ CidrIp }) => CidrIp === "0.0.0.0/0").map((range) => ({ IpRanges: [range] })),
      ...Ipv6Ranges.filter(({ CidrIpv6 }) => CidrIpv6 === "::/0").map((range) => ({ Ipv6Ranges: [range] })),
    ]),
  };
}

/** One permission can hold the user's peers beside the default one, so `pick` takes it apart. */
function forAllTraffic(
  permissions: IpPermission[] | undefined,
  pick: (permission: IpPermission) => IpPermission[],
): IpPermission[] {
  const open = permissions?.filter(({ IpProtocol }) => IpProtocol === "-1") ?? [];
  return open.flatMap(pick).map((peer) => ({ IpProtocol: "-1", ...peer }));
}

export async function hasDefaultRules(client: EC2, id: Id): Promise<boolean | undefined> {
  const rules = await readDefaultRules(client, id);
  return rules && rules.ingress.length + rules.egress.length > 0;
}

export const defaultRules: AwsPart<EC2, Spec, Id> = {
  owns: ["DisallowSecurityGroupDefaultRules"],
  async write({ client }, id) {
    const { GroupId, ingress = [], egress = [] } = (await readDefaultRules(client, id)) ?? {};
    if (ingress.length > 0) await client.revokeSecurityGroupIngress({ GroupId, IpPermissions: ingress });
    if (egress.length > 0) await client.revokeSecurityGroupEgress({ GroupId, IpPermissions: egress });
  },
};
