import { type ArmRules, arm, asJsonObject, asList, asoKinds, type Json, type JsonObject } from "moorline";

const {
  attachedTo,
  coversJson,
  each,
  lowerCase,
  OFF,
  ON,
  oneOf,
  PROTECTS,
  READ_ONLY,
  RESETS,
  RESOURCE_GROUP,
  SENSITIVE,
  sameName,
  UNSHOWN,
} = arm;

/** The nested types that have logs or metrics of their own. */
const MONITORED_CHILDREN =
  /\/(storageAccounts\/\w+Services|servers\/(databases|elasticPools)|sites\/slots|profiles\/endpoints|(bigData|sql)Pools|onlineEndpoints|redisEnterprise\/databases)$/i;

function mayHaveDiagnostics(type: string): boolean {
  return type.split("/").length === 2 ? !sameName(type, RESOURCE_GROUP) : MONITORED_CHILDREN.test(type);
}

/** Azure lists the categories that are off, whether or not they are declared. */
const CATEGORIES: ArmRules = { ...PROTECTS, satisfiedBy: hasCategories };

function hasCategories(declared: Json, observed: Json): boolean {
  const nameOf = ({ category, categoryGroup }: JsonObject): string => lowerCase(category ?? categoryGroup ?? "");
  const [own = [], live = []] = [declared, observed].map((list) => asList(list).map(asJsonObject));
  const relevant = live.filter((item) => item.enabled || own.some((other) => nameOf(other) === nameOf(item)));
  return coversJson(own, relevant);
}

export default asoKinds("insights", {
  ActionGroup: {
    fields: {
      ...each(["azureFunctionReceivers.httpTriggerUrl", "logicAppReceivers.callbackUrl"], SENSITIVE),
      enabled: { ...ON, ...RESETS },
      logicAppReceivers: RESETS,
    },
  },
  ActivityLogAlert: { fields: { enabled: { ...ON, ...RESETS } } },
  AutoscaleSetting: {
    fields: { enabled: OFF, "notifications.webhooks.serviceUri": SENSITIVE, targetResourceUriReference: PROTECTS },
  },
  Component: {
    lasting: true,
    fields: { ...each(["Application_Type", "workspaceResourceReference"], PROTECTS), etag: READ_ONLY },
  },
  DataCollectionRule: { errors: { transient: ["WorkspaceNotFound"] } },
  DataCollectionRuleAssociation: {
    fields: oneOf("dataCollectionEndpointReference", "dataCollectionRuleReference"),
    importing: attachedTo(
      "Microsoft.Compute/virtualMachines",
      "Microsoft.Compute/virtualMachineScaleSets",
      "Microsoft.ContainerService/managedClusters",
      "Microsoft.HybridCompute/machines",
      "Microsoft.Kubernetes/connectedClusters",
      "Microsoft.OperationalInsights/workspaces",
    ),
  },
  DiagnosticSetting: {
    fields: {
      ...each(["eventHubName", "marketplacePartnerReference", "serviceBusRuleId", "workspaceReference"], PROTECTS),
      ...each(["logs", "metrics"], CATEGORIES),
    },
    importing: { attachesTo: mayHaveDiagnostics },
  },
  MetricAlert: { fields: { autoMitigate: ON } },
  PricingPlan: { fields: each(["cap", "planType"], PROTECTS) },
  ScheduledQueryRule: {
    fields: { criteria: PROTECTS },
    errors: { transient: [{ code: "BadRequest", message: /does not exist|insufficient access/ }] },
  },
  Webtest: { fields: { "Request.Headers.value": SENSITIVE } },
  Workbook: { fields: { serializedData: UNSHOWN, sourceReference: PROTECTS } },
});
