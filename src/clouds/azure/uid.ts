import { getPath, type JsonObject, nonEmptyString } from "../../util/json.ts";

/**
 * By type, the member of `properties` that is fixed for as long as a resource exists. `systemData.createdAt` is never
 * used: providers reset it on a PUT or a recovery.
 */
const FIXED_MEMBERS: [type: RegExp, member: string][] = [
  [/^Microsoft\.Storage\/storageAccounts$/i, "creationTime"],
  [/^Microsoft\.Network\/\w+$/i, "resourceGuid"],
  [/^Microsoft\.ManagedIdentity\/userAssignedIdentities$/i, "principalId"],
  [/^Microsoft\.ServiceBus\/namespaces(\/queues|\/topics|\/topics\/subscriptions)?$/i, "createdAt"],
  [/^Microsoft\.EventHub\/namespaces(\/eventhubs)?$/i, "createdAt"],
  [/^Microsoft\.Compute\/virtualMachines$/i, "vmId"],
  [/^Microsoft\.Compute\/(disks|snapshots|virtualMachineScaleSets)$/i, "uniqueId"],
  [/^Microsoft\.Compute\/capacityReservationGroups\/capacityReservations$/i, "reservationId"],
  [/^Microsoft\.ContainerRegistry\/registries$/i, "creationDate"],
  [/^Microsoft\.ContainerService\/managedClusters$/i, "resourceUID"],
  [/^Microsoft\.DocumentDB\/databaseAccounts$/i, "instanceId"],
  [/^Microsoft\.DocumentDB\/databaseAccounts\/sqlDatabases(\/containers)?$/i, "resource._rid"],
  [/^Microsoft\.MachineLearningServices\/workspaces$/i, "workspaceId"],
  [/^Microsoft\.Insights\/dataCollection(Rules|Endpoints)$/i, "immutableId"],
  [/^Microsoft\.OperationalInsights\/workspaces$/i, "customerId"],
  [/^Microsoft\.Synapse\/workspaces$/i, "workspaceUID"],
];

/** Matches a time up to its seconds. The fraction and the `Z` differ between api-versions. */
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/;

/** The placeholders that a resource provider returns until it has assigned the value. */
const PLACEHOLDER = /^(0001-01-01T|[0-]+$)/;

/** The value that distinguishes a resource from an earlier or later one of the same name, if its type has one. */
export function uidOf(type: string, reply: JsonObject): string | undefined {
  const [, member] = FIXED_MEMBERS.find(([pattern]) => pattern.test(type)) ?? [];
  const value = member === undefined ? undefined : nonEmptyString(getPath(reply, `properties.${member}`));
  if (value === undefined || PLACEHOLDER.test(value)) return undefined;
  return TIME.exec(value)?.[0] ?? value.toLowerCase();
}
