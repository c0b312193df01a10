import type { CreateVpcEndpointRequest, DnsOptionsSpecification, EC2, VpcEndpoint } from "@aws-sdk/client-ec2";
import type { AwsChange, ObservedState } from "moorline";
import { deleteConflict, hasMessage, ignoreCase, policyDocument } from "moorline";
import { listChanges } from "./changes.ts";
import { type Id, ResourceType } from "./resource-type.ts";
import { ec2 } from "./service.ts";

type Spec = CreateVpcEndpointRequest;

const ID_LISTS = ["RouteTableIds", "SecurityGroupIds", "SubnetIds"] as const;

/** The policy of an endpoint that was given none. */
const FULL_ACCESS = '{"Statement":[{"Effect":"Allow","Principal":"*","Action":"*","Resource":"*"}]}';

/** Private DNS waits for something other than this endpoint. */
const PRIVATE_DNS_OBSTACLES = [
  /already a conflicting DNS domain/,
  /requires both enableDnsSupport and enableDnsHostnames/,
  /must have a Gateway endpoint for the service/,
  /only be enabled after the endpoint connection is accepted/,
  /has not verified the private DNS name/,
];

const ENDPOINTS = new ResourceType<VpcEndpoint>({
  type: "vpc-endpoint",
  prefix: "vpce",
  id: "VpcEndpointId",
  describe: "describeVpcEndpoints",
  isGone: ({ State }) => State?.toLowerCase() === "deleted",
  managedBy: ({ RequesterManaged }) => (RequesterManaged ? "AWS" : undefined),
});

export default ec2.resource<Spec, VpcEndpoint, "id">("VPCEndpoint", {
  description: "A private connection from a VPC to a service.",
  ...ENDPOINTS.data,
  errors: {
    absent: ["InvalidVpcEndpointId.NotFound"],
    transient: PRIVATE_DNS_OBSTACLES,
    terminal: ["InvalidVpcId.Malformed", "InvalidPolicyDocument"],
    final: ["InvalidServiceName"],
  },
  fields: {
    "DnsOptions.PrivateDnsPreference": { immutable: true },
    "DnsOptions.PrivateDnsSpecifiedDomains": { immutable: true, unordered: true },
    IpAddressType: { normalize: ignoreCase },
    PolicyDocument: { ...policyDocument, whenOmitted: "late-init" },
    RouteTableIds: { unordered: true },
    SecurityGroupIds: {
      unordered: true,
      ignoreWhen: ({ SecurityGroupIds = [] }) =>
        SecurityGroupIds.length === 0 ? "an endpoint that has security groups must keep one" : undefined,
    },
    SubnetIds: { unordered: true },
    VpcEndpointType: { default: "Gateway" },
  },
  defaultsIn: ({ region }) => ({ PolicyDocument: FULL_ACCESS, ServiceRegion: region }),

  create: {
    op: "createVpcEndpoint",
    at: "VpcEndpoint",
    token: "ClientToken",
    input: (spec) => (mayNeedAcceptance(spec) && spec.PrivateDnsEnabled ? { PrivateDnsEnabled: false } : {}),
  },
  read: ENDPOINTS.reader((endpoint, aws) => ({
    spec: {
      ...endpoint,
      SecurityGroupIds: endpoint.Groups?.flatMap(({ GroupId }) => GroupId ?? []),
      ServiceRegion: endpoint.ServiceRegion ?? aws.region,
    },
    ...stateOf(endpoint),
  })),
  update: [
    {
      // These share a call: a pending endpoint refuses a second, and a zone's subnet must be swapped in a single call.
      fields: ["DnsOptions", "IpAddressType", "PolicyDocument", "PrivateDnsEnabled", ...ID_LISTS],
      write: ({ client }, id, change) => writeEndpoint(client, id, change),
    },
  ],
  async delete({ client }, { id }) {
    // A refusal comes within a successful reply.
    const { Unsuccessful: [failure] = [] } = await client.deleteVpcEndpoints({ VpcEndpointIds: [id] });
    if (failure === undefined) return;
    const { Code: code = "Unsuccessful", Message: message = `${id} was not deleted` } = failure.Error ?? {};
    if (code !== "InvalidVpcEndpoint.NotFound")
      throw deleteConflict(`${code}: ${message}`, "Remove what uses the endpoint");
  },
});

/** The API's model capitalises the states, and its replies do not. */
function stateOf({ State, FailureReason, LastError }: VpcEndpoint): Pick<ObservedState, "state" | "note"> {
  const state = State?.toLowerCase();
  const note = [`The endpoint is ${state}`, FailureReason ?? LastError?.Message].filter(Boolean).join(": ");
  if (state === "available") return { state: "ready" };
  if (state === "partial") return { state: "ready", note };
  if (state === "pendingacceptance")
    return { state: "busy", note: "The service's owner has yet to accept the endpoint" };
  if (state === "pending") return { state: "busy", note };
  return { state: state === "deleting" ? "deleting" : "failed", note };
}

/** EC2 refuses private DNS until the owner of such a service has accepted the endpoint, so an update switches it on. */
function mayNeedAcceptance({ VpcEndpointType, ServiceName = "" }: Spec): boolean {
  return VpcEndpointType === "Interface" && ServiceName.includes(".vpce-svc-");
}

/** Private DNS can wait for days, and must not hold back the other fields, such as a stricter policy. */
async function writeEndpoint(client: EC2, id: Id, change: AwsChange<Spec>): Promise<void> {
  try {
    await modify(client, id, change);
  } catch (error) {
    const { PrivateDnsEnabled, ...changed } = change.changed;
    const isWaiting = PrivateDnsEnabled && PRIVATE_DNS_OBSTACLES.some((obstacle) => hasMessage(error, obstacle));
    if (isWaiting && Object.keys(changed).length > 0)
      await modify(client, id, { ...change, changed, whole: { ...change.whole, PrivateDnsEnabled: false } });
    throw error;
  }
}

async function modify(client: EC2, id: Id, change: AwsChange<Spec>): Promise<void> {
  const { IpAddressType, PolicyDocument, PrivateDnsEnabled } = change.changed;
  await client.modifyVpcEndpoint({
    VpcEndpointId: id.id,
    IpAddressType,
    PolicyDocument,
    PrivateDnsEnabled,
    ...listChanges(ID_LISTS, change.changed, change.observed),
    DnsOptions: await dnsOptionsFor(client, id, change),
  });
}

/** Preserves the option that the spec has no field for. */
async function dnsOptionsFor(
  client: EC2,
  id: Id,
  { changed, whole }: AwsChange<Spec>,
): Promise<DnsOptionsSpecification | undefined> {
  if (changed.DnsOptions === undefined) return undefined;
  const present = (await ENDPOINTS.one(client, id))?.DnsOptions;
  return {
    DnsRecordIpType: whole.DnsOptions?.DnsRecordIpType,
    PrivateDnsOnlyForInboundResolverEndpoint: whole.PrivateDnsEnabled
      ? present?.PrivateDnsOnlyForInboundResolverEndpoint
      : undefined,
  };
}
