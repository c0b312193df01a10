import { arm, asoKinds } from "moorline";

const { PROTECTS } = arm;

export default asoKinds("alertsmanagement", {
  // Without a cluster's name, the rules would be evaluated over every cluster of the workspace.
  PrometheusRuleGroup: { fields: { clusterName: PROTECTS } },
});
