import type {
  ResolverQueryLogConfigAssociation as Association,
  Route53Resolver,
  AssociateResolverQueryLogConfigRequest as Spec,
} from "@aws-sdk/client-route53resolver";
import { firstWhere, paginate, type State } from "moorline";
import { route53resolver } from "./service.ts";

/** A spec names an association by its two ends. Once it is read, its own id takes their place. */
type Id = { Id?: string; ResolverQueryLogConfigId?: string; ResourceId?: string };

const STATES: Record<string, State> = {
  ACTIVE: "ready",
  ACTION_NEEDED: "failed",
  FAILED: "failed",
  DELETING: "deleting",
};

export default route53resolver.resource<Spec, Association, Id>("ResolverQueryLogConfigAssociation", {
  description: "The logging of a VPC's DNS queries by a Route 53 Resolver query logging configuration.",
  id: {
    assigned: "Id",
    fromSpec: (_aws, { ResolverQueryLogConfigId, ResourceId }) =>
      ResolverQueryLogConfigId && ResourceId ? { ResolverQueryLogConfigId, ResourceId } : undefined,
  },

  create: { op: "associateResolverQueryLogConfig", at: "ResolverQueryLogConfigAssociation" },
  async read({ client }, id) {
    const live = await describe(client, id);
    if (live === undefined) return undefined;
    const { Id, Status = "", ErrorMessage } = live;
    const note = Status === "ACTIVE" ? undefined : ErrorMessage || `The association is ${Status}`;
    return { id: { Id }, arn: undefined, spec: live, status: live, state: STATES[Status] ?? "busy", note };
  },
  delete: ({ client }, _id, { observed: { ResolverQueryLogConfigId, ResourceId } }) =>
    client.disassociateResolverQueryLogConfig({ ResolverQueryLogConfigId, ResourceId }),
  list: { op: "listResolverQueryLogConfigAssociations", at: "ResolverQueryLogConfigAssociations" },
});

async function describe(client: Route53Resolver, id: Id): Promise<Association | undefined> {
  if (id.Id) {
    const reply = await client.getResolverQueryLogConfigAssociation({ ResolverQueryLogConfigAssociationId: id.Id });
    return reply.ResolverQueryLogConfigAssociation;
  }
  const Filters = [{ Name: "ResourceId", Values: [id.ResourceId ?? ""] }];
  return firstWhere(
    paginate(client, "listResolverQueryLogConfigAssociations", { Filters }, "ResolverQueryLogConfigAssociations"),
    (each) => each.ResourceId === id.ResourceId && each.ResolverQueryLogConfigId === id.ResolverQueryLogConfigId,
  );
}
