import type { Content } from "../../kind/kind.ts";
import { type JsonObject, nonEmptyString } from "../../util/json.ts";
import { type ArmApi, RESOURCES_API } from "./api.ts";
import { readTagged } from "./parents.ts";
import { ownerIn } from "./tags.ts";

/**
 * Resources that Azure creates alongside another one without setting `managedBy`. Each pattern matches the part of an
 * id after `/providers/`.
 */
const BY_PRODUCTS = [
  // The disks that were created for a virtual machine. They lose `managedBy` when the machine is deleted.
  /^Microsoft\.Compute\/disks\/[^/]+_(OsDisk_1|disk\d+)_[0-9a-f]{32}$/i,
  // The alert rule and the action group of Application Insights.
  /^Microsoft\.AlertsManagement\/smartDetectorAlertRules\/Failure Anomalies - /i,
  /^Microsoft\.Insights\/actionGroups\/Application Insights Smart Detection$/i,
  // Container insights, on a cluster's workspace.
  /^Microsoft\.OperationsManagement\/solutions\/ContainerInsights\(/i,
  // The interface of a private endpoint or a private link service, unless the endpoint names it.
  /^Microsoft\.Network\/networkInterfaces\/[^/]+\.nic\.[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i,
  // What traffic analytics puts beside the workspace of a flow log.
  /^Microsoft\.Insights\/dataCollection(Rules|Endpoints)\/NWTA-/i,
  // Every SQL server has this database.
  /^Microsoft\.Sql\/servers\/[^/]+\/databases\/master$/i,
  // Defender for Storage, or a subscription to an account's events, names its topic after the account and a GUID.
  /^Microsoft\.EventGrid\/systemTopics\/[a-z0-9]+-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i,
  // The agents that Defender and Azure's policies put on a machine.
  /^Microsoft\.Compute\/virtualMachines\/[^/]+\/extensions\/(MDE\.|AzurePolicyfor|AzureMonitor)(Linux|Windows)/i,
];

/** The resources that Azure would delete with a resource group. ARM's list has only those that have a location. */
export async function listContents(api: ArmApi, group: string): Promise<Content[]> {
  const contents: Content[] = [];
  for await (const item of api.list({ path: `${group}/resources`, apiVersion: RESOURCES_API })) {
    const content = contentOf(api, item);
    if (content.owner || content.managedBy || !isByProduct(String(item.id))) contents.push(content);
  }
  return contents;
}

function contentOf(api: ArmApi, { id, managedBy, tags }: JsonObject): Content {
  const manager = nonEmptyString(managedBy);
  return {
    id: { id: String(id) },
    owner: ownerIn(tags),
    managedBy: manager ? { id: manager } : undefined,
    exists: async () => (await readTagged(api, String(id))) !== undefined,
  };
}

function isByProduct(id: string): boolean {
  const path = id.replace(/^\/subscriptions\/[^/]+\/resourceGroups\/[^/]+\/providers\//i, "");
  return BY_PRODUCTS.some((pattern) => pattern.test(path));
}
