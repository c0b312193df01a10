import { CloudError } from "../../kind/errors.ts";
import type { Tags } from "../../kind/kind.ts";
import { asJsonObject, filterEntries, type Json, mapValues, nonEmptyString } from "../../util/json.ts";
import { type Address, type ArmApi, RESOURCES_API } from "./api.ts";
import { sameName } from "./id.ts";

export const OWNER_TAG = "moorline-owner";

const MAX_TAGS = 50;
const MAX_TAGS_WHERE_FEW = 15;
const TAKES_FEW_TAGS = /^Microsoft\.(Automation|Cdn|Network\/(private)?DnsZones)(\/|$)/i;

/** The nested types that take tags. Other nested types may have a location too, but reject or drop tags. */
const NESTED_WITH_TAGS = new Set(
  [
    "Automation/automationAccounts/runbooks",
    "Cdn/profiles/endpoints",
    "Cdn/profiles/afdEndpoints",
    "CognitiveServices/accounts/projects",
    "Communication/emailServices/domains",
    "Compute/capacityReservationGroups/capacityReservations",
    "Compute/virtualMachines/extensions",
    "Compute/galleries/images",
    "Compute/galleries/images/versions",
    "ContainerRegistry/registries/replications",
    "ContainerRegistry/registries/webhooks",
    "NetApp/netAppAccounts/capacityPools",
    "NetApp/netAppAccounts/capacityPools/volumes",
    "Network/dnsResolvers/inboundEndpoints",
    "Network/dnsResolvers/outboundEndpoints",
    "Network/networkWatchers/flowLogs",
    "Network/privateDnsZones/virtualNetworkLinks",
    "NotificationHubs/namespaces/notificationHubs",
    "RedHatOpenShift/hcpOpenShiftClusters/nodePools",
    "SignalRService/signalR/replicas",
    "Sql/servers/databases",
    "Sql/servers/elasticPools",
    "Sql/managedInstances/databases",
    "Synapse/workspaces/bigDataPools",
    "Synapse/workspaces/sqlPools",
    "Web/sites/slots",
  ].map((type) => `microsoft.${type.toLowerCase()}`),
);

/**
 * Whether a resource of this type takes tags, provided that it has a location. ARM requires that of every top-level
 * type.
 */
export function mayTakeTags(type: string): boolean {
  // A policy assignment has a location only for its identity.
  const isTopLevel = type.split("/").length === 2 && !/^Microsoft\.Authorization\//i.test(type);
  return isTopLevel || NESTED_WITH_TAGS.has(type.toLowerCase());
}

/** The value of the owner tag. Azure compares tag names without case, and may return them in another case. */
export function ownerIn(tags: Json | undefined): string | undefined {
  return nonEmptyString(Object.entries(asJsonObject(tags)).find(([name]) => sameName(name, OWNER_TAG))?.[1]);
}

export function withoutOwner(tags: Json | undefined): Tags {
  const others = filterEntries(asJsonObject(tags), (name) => !sameName(name, OWNER_TAG));
  return mapValues(others, (value) => String(value ?? ""));
}

export function hasRoomForOwner(type: string, tags: Json | undefined): boolean {
  return Object.keys(withoutOwner(tags)).length < (TAKES_FEW_TAGS.test(type) ? MAX_TAGS_WHERE_FEW : MAX_TAGS);
}

/** Replaces the owner tag. If the user's tags have reached Azure's limit, the owner tag is left out. */
export function withOwner(type: string, tags: Json | undefined, owner: string | undefined): Tags {
  return { ...withoutOwner(tags), ...(owner !== undefined && hasRoomForOwner(type, tags) && { [OWNER_TAG]: owner }) };
}

/** The address of a resource's tags in ARM's Tags API, which serves every type. */
export function tagsAddress(id: string): Address {
  return { path: `${id}/providers/Microsoft.Resources/tags/default`, apiVersion: RESOURCES_API };
}

export function isDenied(error: unknown): boolean {
  return error instanceof CloudError && error.facts.denied === true && error.facts.status === 403;
}

/**
 * Sets tags, and touches nothing else. The Tags API needs `Microsoft.Resources/tags/write`, which a role for one
 * service lacks. Such a role may write the resource, whose own PATCH replaces all of its tags.
 */
export async function mergeTags(api: ArmApi, resource: Address, tags: Tags): Promise<void> {
  try {
    await api.patch(tagsAddress(resource.path), { operation: "Merge", properties: { tags } });
  } catch (error) {
    const reply = isDenied(error) ? await api.get(resource) : undefined;
    if (reply === undefined) throw error;
    await api.patch(resource, { tags: { ...withoutOwner(reply.tags), ...tags } }, nonEmptyString(reply.etag));
  }
}

/**
 * Whether Azure has rejected the tag itself: because of a lock, a policy, a role, the number of tags, or a type that
 * has no PATCH.
 */
export function isUntaggable({ facts: { status, code } }: CloudError): boolean {
  return status === 400 || status === 403 || status === 405 || code === "ScopeLocked";
}
