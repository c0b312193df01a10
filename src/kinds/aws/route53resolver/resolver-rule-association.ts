import type {
  AssociateResolverRuleRequest,
  ResolverRuleAssociation,
  Route53Resolver,
} from "@aws-sdk/client-route53resolver";
import { firstWhere, paginate, type State } from "moorline";
import { route53resolver } from "./service.ts";

/** A spec names an association by its two ends. Once it is read, its own id takes their place. */
type Id = { Id?: string; ResolverRuleId?: string; VPCId?: string };

const STATES: Record<string, State> = {
  COMPLETE: "ready",
  OVERRIDDEN: "ready",
  FAILED: "failed",
  DELETING: "deleting",
};

export default route53resolver.resource<AssociateResolverRuleRequest, ResolverRuleAssociation, Id>(
  "ResolverRuleAssociation",
  {
    description: "The use of a Route 53 Resolver rule by a VPC.",
    id: {
      assigned: "Id",
      fromSpec: (_aws, { ResolverRuleId, VPCId }) => (ResolverRuleId && VPCId ? { ResolverRuleId, VPCId } : undefined),
    },

    create: { op: "associateResolverRule", at: "ResolverRuleAssociation" },
    async read({ client }, id) {
      const live = await describe(client, id);
      if (live === undefined) return undefined;
      const { Id, Status = "", StatusMessage } = live;
      const note = Status === "COMPLETE" ? undefined : StatusMessage || `The association is ${Status}`;
      return { id: { Id }, arn: undefined, spec: live, status: live, state: STATES[Status] ?? "busy", note };
    },
    delete: ({ client }, _id, { observed: { ResolverRuleId, VPCId } }) =>
      client.disassociateResolverRule({ ResolverRuleId, VPCId }),
    list: {
      op: "listResolverRuleAssociations",
      at: "ResolverRuleAssociations",
      managedBy: { "Route 53 Resolver": /^rslvr-autodefined/ },
    },
  },
);

async function describe(client: Route53Resolver, id: Id): Promise<ResolverRuleAssociation | undefined> {
  if (id.Id)
    return (await client.getResolverRuleAssociation({ ResolverRuleAssociationId: id.Id })).ResolverRuleAssociation;
  const Filters = [{ Name: "VPCId", Values: [id.VPCId ?? ""] }];
  const all = paginate(client, "listResolverRuleAssociations", { Filters }, "ResolverRuleAssociations");
  return firstWhere(all, (each) => each.VPCId === id.VPCId && each.ResolverRuleId === id.ResolverRuleId);
}
