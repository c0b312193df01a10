import type { IpAddressResponse, IpAddressUpdate, UpdateResolverRuleRequest } from "@aws-sdk/client-route53resolver";
import { Refusal, type ServiceDescription } from "../description.ts";

const CreationTime = "2030-01-02T03:04:05.000Z";
const times = { CreationTime, ModificationTime: CreationTime };
const owned = { OwnerId: "123456789012", ShareStatus: "NOT_SHARED" };
const passing = { at: "Status", creating: "CREATING", deleting: "DELETING" };

type Addresses = { IpAddresses: IpAddressResponse[] };
type AddressChange = { IpAddress: IpAddressUpdate };

let addresses = 0;

function attached(address: IpAddressResponse): IpAddressResponse {
  if (address.IpId) return address;
  addresses += 1;
  const assigned = { IpId: `rni-${addresses}`, Ip: `10.0.9.${addresses % 250}` };
  return { ...times, ...assigned, Status: "ATTACHED", StatusMessage: "This IP address is operational.", ...address };
}

export default {
  errors: { exists: "ResourceExistsException", busy: "InvalidRequestException" },
  resources: {
    ResolverEndpoint: {
      key: ["Id"],
      generated: { Id: "rslvr-out-{id}", Arn: "arn:resolver-endpoint/{Id}" },
      aliases: { ResolverEndpointId: "Id" },
      token: "CreatorRequestId",
      defaults: { ...times, ResolverEndpointType: "IPV4", HostVPCId: "vpc-0123456789abcdef0", StatusMessage: "OK" },
      states: { ...passing, ready: "OPERATIONAL", updating: "UPDATING" },
      store: ({ IpAddresses }: Addresses, { CreatorRequestId }: { CreatorRequestId?: string }) => ({
        ...(CreatorRequestId && { CreatorRequestId }),
        IpAddresses: IpAddresses.map(attached),
        IpAddressCount: IpAddresses.length,
      }),
      operations: {
        ListResolverEndpointIpAddresses: "read",
        AssociateResolverEndpointIpAddress: {
          verb: "update",
          store: ({ IpAddresses }: Addresses, { IpAddress }: AddressChange) => ({
            IpAddresses: [...IpAddresses, IpAddress],
          }),
        },
        DisassociateResolverEndpointIpAddress: {
          verb: "update",
          store({ IpAddresses }: Addresses, { IpAddress }: AddressChange) {
            if (IpAddresses.length <= 2) throw new Refusal("InvalidRequestException", "An endpoint needs 2 addresses");
            return { IpAddresses: IpAddresses.filter(({ IpId }) => IpId !== IpAddress.IpId) };
          },
        },
      },
    },
    ResolverRule: {
      key: ["Id"],
      generated: { Id: "rslvr-rr-{id}", Arn: "arn:resolver-rule/{Id}" },
      aliases: { ResolverRuleId: "Id" },
      token: "CreatorRequestId",
      defaults: { ...times, ...owned, StatusMessage: "OK" },
      states: { at: "Status", ready: "COMPLETE", updating: "UPDATING", deleting: "DELETING" },
      store: ({ DomainName }: { DomainName?: string }, { CreatorRequestId }: { CreatorRequestId?: string }) => ({
        ...(CreatorRequestId && { CreatorRequestId }),
        DomainName: DomainName?.replace(/\.?$/, "."),
      }),
      operations: {
        UpdateResolverRule: { verb: "update", store: (_item, { Config }: UpdateResolverRuleRequest) => Config },
      },
    },
    ResolverRuleAssociation: {
      key: ["VPCId", "ResolverRuleId"],
      generated: { Id: "rslvr-rrassoc-{id}" },
      aliases: { ResolverRuleAssociationId: "Id" },
      states: { ...passing, ready: "COMPLETE" },
      operations: { AssociateResolverRule: "create", DisassociateResolverRule: "delete" },
    },
    ResolverQueryLogConfig: {
      key: ["Id"],
      generated: { Id: "rqlc-{id}", Arn: "arn:resolver-query-log-config/{Id}" },
      aliases: { ResolverQueryLogConfigId: "Id" },
      defaults: { CreationTime, ...owned, AssociationCount: 0 },
      states: { ...passing, ready: "CREATED" },
    },
    ResolverQueryLogConfigAssociation: {
      key: ["ResolverQueryLogConfigId", "ResourceId"],
      generated: { Id: "rqlca-{id}" },
      aliases: { ResolverQueryLogConfigAssociationId: "Id" },
      defaults: { CreationTime, Error: "NONE" },
      states: { ...passing, ready: "ACTIVE" },
      operations: { AssociateResolverQueryLogConfig: "create", DisassociateResolverQueryLogConfig: "delete" },
    },
  },
} satisfies ServiceDescription;
