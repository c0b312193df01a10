import type { VPCOptions } from "@aws-sdk/client-opensearch";
import { hasSameItems, type MemberRules } from "moorline";

/** Neither list can be empty, so one that is removed leaves the live value. */
const ids: MemberRules<string[], object> = {
  unordered: true,
  matches: (declared, observed) => declared.length === 0 || hasSameItems(declared, observed),
};

export const vpcRules: MemberRules<VPCOptions, object> = { members: { SecurityGroupIds: ids, SubnetIds: ids } };

/** For a request: the lists that have items, and the live ones in place of the others. */
export function placementOf(wanted: VPCOptions = {}, live: VPCOptions = {}): VPCOptions {
  const idsOf = (name: "SecurityGroupIds" | "SubnetIds"): string[] | undefined =>
    wanted[name]?.length ? wanted[name] : live[name];
  return { SecurityGroupIds: idsOf("SecurityGroupIds"), SubnetIds: idsOf("SubnetIds") };
}
