import type { CreateVpcEndpointServiceConfigurationRequest, ServiceConfiguration } from "@aws-sdk/client-ec2";
import { listAll, type State } from "moorline";
import { assertSuccessful, listChanges } from "./changes.ts";
import { ResourceType } from "./resource-type.ts";
import { ec2 } from "./service.ts";

interface Spec extends CreateVpcEndpointServiceConfigurationRequest {
  /** The ARNs of the principals that may connect to the service, or `*` for all. */
  AllowedPrincipals?: string[];
}

const LISTS = [
  "GatewayLoadBalancerArns",
  "NetworkLoadBalancerArns",
  "SupportedIpAddressTypes",
  "SupportedRegions",
] as const;

const STATES: Record<string, State> = { Available: "ready", Deleting: "deleting", Failed: "failed" };

const SERVICES = new ResourceType<ServiceConfiguration>({
  type: "vpc-endpoint-service",
  prefix: "vpce-svc",
  id: "ServiceId",
  describe: "describeVpcEndpointServiceConfigurations",
  at: "ServiceConfigurations",
  isGone: ({ ServiceState }) => ServiceState === "Deleted",
});

export default ec2.resource<Spec, ServiceConfiguration, "id">("VPCEndpointServiceConfiguration", {
  description: "A service behind load balancers, to which other VPCs connect by endpoints.",
  ...SERVICES.data,
  errors: { absent: ["InvalidVpcEndpointServiceId.NotFound", "InvalidVpcEndpointService.NotFound"] },
  fields: {
    AllowedPrincipals: { unordered: true, namesPrincipal: true },
    GatewayLoadBalancerArns: { unordered: true },
    NetworkLoadBalancerArns: { unordered: true },
    PrivateDnsName: { default: "" },
    SupportedIpAddressTypes: { unordered: true, default: ["ipv4"] },
    SupportedRegions: { unordered: true },
  },
  // The service's own region cannot be removed, so it is left out on both sides.
  resolveNames: async ({ region }, { SupportedRegions }) =>
    SupportedRegions ? { SupportedRegions: SupportedRegions.filter((each) => each !== region) } : {},

  create: {
    op: "createVpcEndpointServiceConfiguration",
    at: "ServiceConfiguration",
    token: "ClientToken",
    omitEmpty: [...LISTS, "PrivateDnsName"],
  },
  read: SERVICES.reader(({ SupportedRegions = [], ServiceState = "", ...service }, { region }) => ({
    spec: {
      ...service,
      SupportedRegions: SupportedRegions.filter((each) => !/^(closed|delet)/i.test(each.ServiceState ?? ""))
        .flatMap(({ Region }) => Region ?? [])
        .filter((each) => each !== region),
    },
    state: STATES[ServiceState] ?? "busy",
    note: ServiceState === "Available" ? undefined : `The service is ${ServiceState}`,
  })),
  update: [
    {
      op: "modifyVpcEndpointServiceConfiguration",
      fields: ["AcceptanceRequired", "PrivateDnsName", ...LISTS],
      omitEmpty: ["PrivateDnsName"],
      input: ({ changed, observed }) => ({
        ...listChanges(LISTS, changed, observed),
        RemovePrivateDnsName: changed.PrivateDnsName === "" || undefined,
      }),
    },
    {
      op: "modifyVpcEndpointServicePermissions",
      fields: ["AllowedPrincipals"],
      async read({ client }, { id }) {
        const allowed = await listAll(
          client,
          "describeVpcEndpointServicePermissions",
          { ServiceId: id },
          "AllowedPrincipals",
        );
        return { AllowedPrincipals: allowed.flatMap(({ Principal }) => Principal ?? []) };
      },
      input: ({ changed, observed }) => listChanges(["AllowedPrincipals"], changed, observed),
    },
  ],
  delete: async ({ client }, { id }) =>
    assertSuccessful((await client.deleteVpcEndpointServiceConfigurations({ ServiceIds: [id] })).Unsuccessful),
});
