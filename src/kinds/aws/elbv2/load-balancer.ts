import type {
  AvailabilityZone,
  CreateLoadBalancerInput,
  ElasticLoadBalancingV2 as Elb,
  LoadBalancer,
  SubnetMapping,
} from "@aws-sdk/client-elastic-load-balancing-v2";
import type { Aws, AwsChange } from "moorline";
import { hasSameItems, Terminal, unlessEmpty, withRemedies } from "moorline";
import { attributeBatches, attributeRules, sortedAttributes, type WithAttributes } from "./attributes.ts";
import { elbv2, idInArn, MANAGED_NAMES } from "./service.ts";

interface Spec extends CreateLoadBalancerInput, WithAttributes {}

type Id = { Name: string };

const KEEPS_SUBNETS = "a load balancer cannot be without subnets";
const UNPROTECT = "If it is protected, declare the attribute deletion_protection.enabled as false";

export default elbv2.resource<Spec, LoadBalancer, "Name">("LoadBalancer", {
  description: "An Application, Network or Gateway Load Balancer.",
  id: { key: "Name", fromStatus: idInArn },
  createIsUpsert: true,
  errors: { absent: ["LoadBalancerNotFound"] },
  fields: {
    Attributes: { ...attributeRules, deletionProtection: true },
    EnablePrefixForIpv6SourceNat: { default: "off" },
    SecurityGroups: { unordered: true, protects: true },
    SubnetMappings: { ignoreWhen: ({ SubnetMappings }) => (SubnetMappings?.length ? undefined : KEEPS_SUBNETS) },
    Subnets: { unordered: true, ignoreWhen: ({ Subnets }) => (Subnets?.length ? undefined : KEEPS_SUBNETS) },
  },

  create: {
    op: "createLoadBalancer",
    uid: "LoadBalancers.0.LoadBalancerArn",
    omitEmpty: ["SecurityGroups", "SubnetMappings", "Subnets"],
    // An imported manifest has the subnets in both forms, of which AWS takes one.
    input: ({ SubnetMappings }) => (SubnetMappings?.length ? { Subnets: undefined } : {}),
  },
  read: {
    op: "describeLoadBalancers",
    idAs: "Names",
    at: "LoadBalancers",
    arn: "LoadBalancerArn",
    uid: "LoadBalancerArn",
    state: { at: "State.Code", reason: "State.Reason", ready: ["active", "active_impaired"], failed: ["failed"] },
    map({ AvailabilityZones: zones = [] }) {
      const AvailabilityZones = zones.toSorted(({ ZoneName = "" }, other) =>
        ZoneName.localeCompare(other.ZoneName ?? ""),
      );
      const Subnets = AvailabilityZones.flatMap(({ SubnetId }) => SubnetId ?? []);
      return { spec: { Subnets, SubnetMappings: AvailabilityZones.map(mappingOf) }, status: { AvailabilityZones } };
    },
  },
  update: [
    {
      fields: ["Attributes"],
      read: async ({ client }, id) =>
        sortedAttributes(await client.describeLoadBalancerAttributes(await addressOf(client, id))),
      async write({ client }, id, change) {
        for (const Attributes of attributeBatches(change))
          await client.modifyLoadBalancerAttributes({ ...(await addressOf(client, id)), Attributes });
      },
    },
    { fields: ["SecurityGroups"], write: setSecurityGroups },
    { fields: ["EnablePrefixForIpv6SourceNat", "IpAddressType", "SubnetMappings", "Subnets"], write: setNetwork },
  ],
  delete: async ({ client }, id) =>
    withRemedies({ OperationNotPermitted: UNPROTECT }, client.deleteLoadBalancer(await addressOf(client, id))),
  list: { op: "describeLoadBalancers", at: "LoadBalancers", id: "LoadBalancerName", managedBy: MANAGED_NAMES },
});

async function describe(client: Elb, { Name }: Id): Promise<LoadBalancer> {
  return (await client.describeLoadBalancers({ Names: [Name] })).LoadBalancers?.[0] ?? {};
}

async function addressOf(client: Elb, id: Id): Promise<{ LoadBalancerArn: string | undefined }> {
  return { LoadBalancerArn: (await describe(client, id)).LoadBalancerArn };
}

function mappingOf({ SubnetId, LoadBalancerAddresses = [] }: AvailabilityZone): SubnetMapping {
  const { AllocationId, PrivateIPv4Address, IPv6Address } = Object.assign({}, ...LoadBalancerAddresses);
  return { SubnetId, AllocationId, PrivateIPv4Address, IPv6Address };
}

async function setSecurityGroups({ client }: Aws<Elb>, id: Id, { whole }: AwsChange<Spec>): Promise<unknown> {
  const { LoadBalancerArn, EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic: live } = await describe(client, id);
  return client.setSecurityGroups({
    LoadBalancerArn,
    SecurityGroups: whole.SecurityGroups ?? [],
    EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic: live === "on" || live === "off" ? live : undefined,
  });
}

/** A subnet that stays keeps the addresses that the spec does not give. */
async function setNetwork({ client }: Aws<Elb>, id: Id, change: AwsChange<Spec>): Promise<unknown> {
  const { declared, observed, changed } = change;
  const { IpAddressType, EnablePrefixForIpv6SourceNat } = changed;
  const address = await addressOf(client, id);
  if (!(changed.Subnets || changed.SubnetMappings || EnablePrefixForIpv6SourceNat))
    return client.setIpAddressType({ ...address, IpAddressType });
  assertSameSubnets(declared);
  const live = observed.SubnetMappings ?? [];
  const wanted =
    unlessEmpty(declared.SubnetMappings) ?? unlessEmpty(declared.Subnets)?.map((SubnetId) => ({ SubnetId }));
  const SubnetMappings = (wanted ?? live).map((mapping) => {
    const { IPv6Address, ...kept } = live.find(({ SubnetId }) => SubnetId === mapping.SubnetId) ?? {};
    return { ...kept, ...(IpAddressType !== "ipv4" && { IPv6Address }), ...mapping };
  });
  return client.setSubnets({ ...address, SubnetMappings, IpAddressType, EnablePrefixForIpv6SourceNat });
}

/** An imported manifest has the subnets in both forms. No write can satisfy the two if only one is edited. */
function assertSameSubnets({ Subnets = [], SubnetMappings = [] }: Partial<Spec>): void {
  const mapped = SubnetMappings.flatMap(({ SubnetId }) => SubnetId ?? []);
  if (Subnets.length > 0 && mapped.length > 0 && !hasSameItems(Subnets, mapped))
    throw new Terminal("spec.subnets and spec.subnetMappings name different subnets. Make them agree, or remove one");
}
