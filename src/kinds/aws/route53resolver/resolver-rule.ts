import type {
  CreateResolverRuleRequest,
  ResolverRule,
  ResolverRuleAssociation,
  Route53Resolver,
  TargetAddress,
} from "@aws-sdk/client-route53resolver";
import { assertNoBlockers, differenceOf, listAll, shortestIpv6, unlessEmpty } from "moorline";
import { ifOwn, route53resolver } from "./service.ts";

interface Spec extends Omit<CreateResolverRuleRequest, "CreatorRequestId"> {
  /** The VPCs that use the rule. Only an item's `vpcID` is compared, and its `name` is sent when it is added. */
  Associations?: ResolverRuleAssociation[];
}

const vpcOf = ({ VPCId = "" }: ResolverRuleAssociation): string => VPCId;

export default route53resolver.resource<Spec, ResolverRule, "Id">("ResolverRule", {
  description: "A Route 53 Resolver rule, which says where the DNS queries for a domain go.",
  id: { assigned: "Id", scan: {} },
  address: (_aws, { Id }) => ({ ResolverRuleId: Id }),
  fields: {
    DomainName: { normalize: (name) => String(name).toLowerCase().replace(/\.?$/, ".") },
    TargetIps: {
      ignoreWhen: ({ TargetIps }) => (TargetIps?.length ? undefined : "AWS takes no empty list of targets"),
    },
    "TargetIps.Port": { default: 53 },
    // ResolverRuleAssociation objects may have added some, and import writes such an object for each.
    Associations: {
      volatile: true,
      protects: true,
      matches: (declared, observed) =>
        Object.values(differenceOf(declared, observed, vpcOf)).every((items) => items.length === 0),
    },
  },

  create: { op: "createResolverRule", at: "ResolverRule", token: "CreatorRequestId", omitEmpty: ["TargetIps"] },
  read: {
    op: "getResolverRule",
    at: "ResolverRule",
    arn: "Arn",
    state: { at: "Status", reason: "StatusMessage", ready: ["COMPLETE"], failed: ["FAILED"], deleting: ["DELETING"] },
  },
  update: [
    {
      fields: ["Name", "TargetIps", "ResolverEndpointId"],
      blocks: true,
      async write({ client }, { Id: ResolverRuleId }, { whole: { Name, ResolverEndpointId, TargetIps: wanted } }) {
        const { ResolverRule: live } = await client.getResolverRule({ ResolverRuleId });
        const TargetIps = unlessEmpty(wanted)?.map((target) => withProtocol(target, live?.TargetIps));
        return client.updateResolverRule({ ResolverRuleId, Config: { Name, ResolverEndpointId, TargetIps } });
      },
    },
    {
      fields: ["Associations"],
      read: async ({ client }, { Id }) => ({ Associations: await associationsOf(client, Id) }),
      async write({ client }, { Id: ResolverRuleId }, { changed, observed }) {
        const { added, removed } = differenceOf(changed.Associations, observed.Associations, vpcOf);
        for (const { VPCId, Name } of added) await client.associateResolverRule({ ResolverRuleId, VPCId, Name });
        for (const { VPCId } of removed) await client.disassociateResolverRule({ ResolverRuleId, VPCId });
      },
    },
  ],
  async delete({ client }, { Id: ResolverRuleId }, { declared }) {
    const live = await associationsOf(client, ResolverRuleId);
    const foreign = differenceOf(declared.Associations, live, vpcOf).removed.map(vpcOf);
    assertNoBlockers(foreign, "The rule is still associated with", "Disassociate them first");
    for (const { VPCId } of live) await client.disassociateResolverRule({ ResolverRuleId, VPCId });
    return client.deleteResolverRule({ ResolverRuleId });
  },
  list: { op: "listResolverRules", at: "ResolverRules", fields: ifOwn },
});

async function associationsOf(client: Route53Resolver, id: string): Promise<ResolverRuleAssociation[]> {
  const Filters = [{ Name: "ResolverRuleId", Values: [id] }];
  const all = await listAll(client, "listResolverRuleAssociations", { Filters }, "ResolverRuleAssociations");
  return all
    .filter(({ ResolverRuleId, Status }) => ResolverRuleId === id && Status !== "DELETING")
    .map(({ VPCId, Name }) => ({ VPCId, Name }));
}

/** The spec has no field for a target's protocol, and an update would reset it to unencrypted DNS. */
function withProtocol(target: TargetAddress, live: TargetAddress[] = []): TargetAddress {
  const addressOf = ({ Ip, Ipv6 = "" }: TargetAddress): string => Ip ?? shortestIpv6(Ipv6);
  const same = live.find((each) => addressOf(each) === addressOf(target));
  return { Protocol: (same ?? live[0])?.Protocol, ServerNameIndication: same?.ServerNameIndication, ...target };
}
