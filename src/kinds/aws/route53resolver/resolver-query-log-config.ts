import type { CreateResolverQueryLogConfigRequest, ResolverQueryLogConfig } from "@aws-sdk/client-route53resolver";
import { ifOwn, route53resolver } from "./service.ts";

type Spec = Omit<CreateResolverQueryLogConfigRequest, "CreatorRequestId">;

export default route53resolver.resource<Spec, ResolverQueryLogConfig, "Id">("ResolverQueryLogConfig", {
  description: "A destination to which Route 53 Resolver logs the DNS queries of VPCs.",
  id: { assigned: "Id", scan: {} },
  address: (_aws, { Id }) => ({ ResolverQueryLogConfigId: Id }),
  // A log group's ARN may end in a wildcard for its streams.
  fields: { DestinationArn: { normalize: (arn) => String(arn).replace(/:\*$/, "") } },

  create: { op: "createResolverQueryLogConfig", at: "ResolverQueryLogConfig", token: "CreatorRequestId" },
  read: {
    op: "getResolverQueryLogConfig",
    at: "ResolverQueryLogConfig",
    arn: "Arn",
    state: { at: "Status", ready: ["CREATED"], failed: ["FAILED"], deleting: ["DELETING"] },
  },
  delete: "deleteResolverQueryLogConfig",
  list: { op: "listResolverQueryLogConfigs", at: "ResolverQueryLogConfigs", fields: ifOwn },
});
