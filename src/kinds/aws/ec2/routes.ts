import type { CreateRouteRequest, Route as LiveRoute } from "@aws-sdk/client-ec2";
import type { Json, JsonObject, MemberRules } from "moorline";
import { asJsonObject, asList, canonicalCidr, differenceOf, listSome, satisfiedIfNoChange, uses } from "moorline";

export type Route = Omit<CreateRouteRequest, "DryRun" | "OdbNetworkArn" | "RouteTableId">;

type Destination = Pick<Route, "DestinationCidrBlock" | "DestinationIpv6CidrBlock" | "DestinationPrefixListId">;

const TARGETS = [
  "CarrierGatewayId",
  "CoreNetworkArn",
  "EgressOnlyInternetGatewayId",
  "GatewayId",
  "InstanceId",
  "LocalGatewayId",
  "NatGatewayId",
  "NetworkInterfaceId",
  "TransitGatewayId",
  "VpcEndpointId",
  "VpcPeeringConnectionId",
] as const;

const LOCAL_ORIGIN = "CreateRouteTable";

export const areRoutesSatisfied = satisfiedIfNoChange(routeChanges);

export const routeRules: MemberRules<Route[], object> = {
  unordered: true,
  validate: checkDestinations,
  matches: areRoutesSatisfied,
  protectedItems: unlistedLocalRoutes,
  loweredBy: "that destination with gatewayID: local",
  members: {
    EgressOnlyInternetGatewayId: { dependsOn: uses("ec2", "EgressOnlyInternetGateway") },
    GatewayId: { dependsOn: uses("ec2", "InternetGateway") },
    NatGatewayId: { dependsOn: uses("ec2", "NATGateway") },
    TransitGatewayId: { dependsOn: uses("ec2", "TransitGateway") },
    VpcPeeringConnectionId: { dependsOn: uses("ec2", "VPCPeeringConnection") },
  },
};

/** The routes that a manifest decides, as it would write them. A local route is among them while it has another target. */
export function declarableRoutes(routes: LiveRoute[] = []): Route[] {
  return routes
    .filter(
      (route) => (route.Origin === "CreateRoute" || isLocal(route)) && !route.OdbNetworkArn && !isManagedByAws(route),
    )
    .map(({ GatewayId, ...route }) => ({
      ...route,
      [isEndpoint(GatewayId) ? "VpcEndpointId" : "GatewayId"]: GatewayId,
    }));
}

/** A table always has a route for each block of its VPC. Only its target can change. */
export function isLocal({ Origin, GatewayId }: LiveRoute): boolean {
  return Origin === LOCAL_ORIGIN || GatewayId === "local";
}

/** A local route that has another target usually sends the VPC's own traffic through a firewall. */
function unlistedLocalRoutes(wanted: Json[], live: Json[], { routeStatuses }: JsonObject): JsonObject {
  const local = asList(routeStatuses).filter((route) => asJsonObject(route).origin === LOCAL_ORIGIN);
  const { added: unlisted } = differenceOf(local.flatMap(destinationsIn), wanted.flatMap(destinationsIn));
  const entries = live.map((route): [string, Json] => [String(destinationsIn(route)), route]);
  return Object.fromEntries(entries.filter(([destination]) => unlisted.includes(destination)));
}

/** A route outlives its target, and still matches the manifest. */
export function noteOnBlackholes(routes: LiveRoute[] = []): string | undefined {
  const destinations = routes.filter(({ State }) => State === "blackhole").map(keyOf);
  if (destinations.length === 0) return undefined;
  return `Traffic to ${listSome(destinations.toSorted())} is dropped, since the route's target is not available`;
}

/** Only a gateway endpoint is ever the target of a prefix list: a load balancer's endpoint cannot be. */
function isManagedByAws({ GatewayId, DestinationPrefixListId }: Route): boolean {
  return GatewayId === "local" || GatewayId === "VpcLattice" || (isEndpoint(GatewayId) && !!DestinationPrefixListId);
}

function isEndpoint(id: string | undefined): boolean {
  return id?.startsWith("vpce-") === true;
}

/** A manifest may repeat a route that AWS manages. That asks for nothing, unless a local route has another target. */
export function routeChanges(
  declared: Route[] = [],
  present: Route[] = [],
): Record<"added" | "replaced" | "removed", Route[]> {
  const wanted = declared.filter((route) => !isManagedByAws(route));
  const local = declared.filter(isLocal);
  const { added } = differenceOf(wanted, present, keyOf);
  const { removed } = differenceOf([...wanted, ...local], present, keyOf);
  const replaced = [...wanted, ...local].filter((route) =>
    present.some((other) => keyOf(other) === keyOf(route) && !hasSameTarget(route, other)),
  );
  return { added: added.map(toRequest), replaced: replaced.map(toRequest), removed: removed.map(destinationOf) };
}

export function keyOf(route: Destination): string {
  return (
    route.DestinationPrefixListId || canonicalCidr(route.DestinationCidrBlock || route.DestinationIpv6CidrBlock || "")
  );
}

export function destinationOf(route: Route): Destination {
  const { DestinationCidrBlock, DestinationIpv6CidrBlock, DestinationPrefixListId } = route;
  return { DestinationCidrBlock, DestinationIpv6CidrBlock, DestinationPrefixListId };
}

/** AWS shows an instance with its interface, and shows an id under its own type whichever member it came in. */
function hasSameTarget(declared: Route, present: Route): boolean {
  const [wanted, shown] = [targetsOf(toRequest(declared)), targetsOf(present)];
  return wanted.length > 0 && wanted.every((target) => shown.includes(target));
}

function targetsOf(route: Route): string[] {
  return TARGETS.flatMap((name) => route[name] || []);
}

function toRequest(route: Route): Route {
  const { DestinationCidrBlock: ipv4, DestinationIpv6CidrBlock: ipv6 } = route;
  return {
    ...route,
    // ReplaceRoute wants the block as the table has it.
    DestinationCidrBlock: ipv4 && canonicalCidr(ipv4),
    DestinationIpv6CidrBlock: ipv6 && canonicalCidr(ipv6),
    // An adopted route names both an instance and its interface, and a call takes one target.
    InstanceId: route.NetworkInterfaceId ? undefined : route.InstanceId,
  };
}

/** The destinations of a route as a manifest or status spells it. A valid route has one. */
function destinationsIn(route: Json): string[] {
  const { destinationCIDRBlock, destinationIPv6CIDRBlock, destinationPrefixListID } = asJsonObject(route);
  const values = [destinationCIDRBlock, destinationIPv6CIDRBlock, destinationPrefixListID];
  return values.filter(Boolean).map((value) => canonicalCidr(String(value)));
}

/** Two routes to one destination would replace each other for ever. */
export function checkDestinations(routes: Json): string | undefined {
  const destinations = asList(routes).map(destinationsIn);
  if (destinations.some(({ length }) => length !== 1))
    return "must give each route exactly one of destinationCIDRBlock, destinationIPv6CIDRBlock and destinationPrefixListID";
  const unmet = new Set(destinations.flat());
  const repeated = destinations.flat().find((destination) => !unmet.delete(destination));
  return repeated && `has more than one route to ${repeated}`;
}
