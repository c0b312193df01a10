import { arm, asoKinds } from "moorline";

const { attachedTo, RESOURCE_GROUP, sameName, UNSHOWN } = arm;

/** The nested types that have logs or metrics of their own. */
const MONITORED_CHILDREN =
  /\/(storageAccounts\/\w+Services|servers\/(databases|elasticPools)|sites\/slots|profiles\/endpoints|(bigData|sql)Pools|onlineEndpoints|redisEnterprise\/databases)$/i;

function mayHaveDiagnostics(type: string): boolean {
  return type.split("/").length === 2 ? !sameName(type, RESOURCE_GROUP) : MONITORED_CHILDREN.test(type);
}

export default asoKinds("insights", {
  Component: { lasting: true },
  DataCollectionRule: { errors: { transient: ["WorkspaceNotFound"] } },
  DataCollectionRuleAssociation: {
    importing: attachedTo(
      "Microsoft.Compute/virtualMachines",
      "Microsoft.Compute/virtualMachineScaleSets",
      "Microsoft.ContainerService/managedClusters",
      "Microsoft.HybridCompute/machines",
      "Microsoft.Kubernetes/connectedClusters",
      "Microsoft.OperationalInsights/workspaces",
    ),
  },
  DiagnosticSetting: { importing: { attachesTo: mayHaveDiagnostics } },
  ScheduledQueryRule: {
    errors: { transient: [{ code: "BadRequest", message: /does not exist|insufficient access/ }] },
  },
  Workbook: { fields: { serializedData: UNSHOWN } },
});
