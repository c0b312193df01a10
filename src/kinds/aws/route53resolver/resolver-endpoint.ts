import type {
  CreateResolverEndpointRequest,
  IpAddressRequest,
  IpAddressResponse,
  ResolverEndpoint,
  Route53Resolver,
} from "@aws-sdk/client-route53resolver";
import { listAll, shortestIpv6 } from "moorline";
import { route53resolver } from "./service.ts";

type Spec = Omit<CreateResolverEndpointRequest, "CreatorRequestId">;

interface Status extends ResolverEndpoint {
  /** The endpoint's addresses. */
  IpAddresses?: IpAddressResponse[];
}

export default route53resolver.resource<Spec, Status, "Id">("ResolverEndpoint", {
  description: "A Route 53 Resolver endpoint, through which DNS queries enter or leave a VPC.",
  id: { assigned: "Id", scan: {} },
  address: (_aws, { Id }) => ({ ResolverEndpointId: Id }),
  fields: {
    SecurityGroupIds: { unordered: true },
    IpAddresses: {
      matches(declared, observed) {
        const { missing, spare } = compare(declared, observed);
        return missing.length + spare.length === 0;
      },
    },
  },

  create: { op: "createResolverEndpoint", at: "ResolverEndpoint", token: "CreatorRequestId" },
  read: {
    op: "getResolverEndpoint",
    at: "ResolverEndpoint",
    arn: "Arn",
    state: {
      at: "Status",
      reason: "StatusMessage",
      ready: ["OPERATIONAL"],
      failed: ["ACTION_NEEDED"],
      deleting: ["DELETING"],
    },
    async map(_endpoint, { client }, { Id }) {
      const IpAddresses = await addressesOf(client, Id);
      return { spec: { IpAddresses: IpAddresses as IpAddressRequest[] }, status: { IpAddresses } };
    },
  },
  update: [
    // AWS takes no protocols to mean unencrypted DNS.
    { op: "updateResolverEndpoint", fields: ["Name", "ResolverEndpointType"], preserve: ["Protocols"], blocks: true },
    {
      fields: ["IpAddresses"],
      blocks: true,
      repairs: () => true,
      // Each call leaves the endpoint busy, so a write makes one. Additions come first, as two addresses must remain.
      async write({ client }, { Id: ResolverEndpointId }, { changed }) {
        const { missing, spare } = compare(changed.IpAddresses ?? [], await addressesOf(client, ResolverEndpointId));
        if (missing[0]) await client.associateResolverEndpointIpAddress({ ResolverEndpointId, IpAddress: missing[0] });
        else if (spare[0])
          await client.disassociateResolverEndpointIpAddress({
            ResolverEndpointId,
            IpAddress: { IpId: spare[0].IpId },
          });
      },
    },
  ],
  delete: "deleteResolverEndpoint",
  list: { op: "listResolverEndpoints", at: "ResolverEndpoints" },
});

function addressesOf(client: Route53Resolver, ResolverEndpointId: string): Promise<IpAddressResponse[]> {
  return listAll(client, "listResolverEndpointIpAddresses", { ResolverEndpointId }, "IpAddresses");
}

/** An item with only a subnet stands for any address in it, so the items that name an address choose first. */
function compare(
  wanted: IpAddressRequest[],
  live: IpAddressResponse[],
): { missing: IpAddressRequest[]; spare: IpAddressResponse[] } {
  const [missing, spare]: [IpAddressRequest[], IpAddressResponse[]] = [[], [...live]];
  const isOpen = ({ Ip, Ipv6 }: IpAddressRequest): number => Number(!Ip && !Ipv6);
  for (const item of wanted.toSorted((one, other) => isOpen(one) - isOpen(other))) {
    const index = spare.findIndex((each) => fits(item, each));
    if (index < 0) missing.push(item);
    else spare.splice(index, 1);
  }
  return { missing, spare };
}

function fits({ SubnetId, Ip, Ipv6 }: IpAddressRequest, live: IpAddressResponse): boolean {
  const hasIpv6 = !Ipv6 || shortestIpv6(Ipv6) === shortestIpv6(live.Ipv6 ?? "");
  return SubnetId === live.SubnetId && (!Ip || Ip === live.Ip) && hasIpv6;
}
