import type { CreateStageRequest, Stage } from "@aws-sdk/client-api-gateway";
import { type AwsChange, gateway, isEmpty } from "moorline";
import { members, patch, variables } from "./patch.ts";
import { apigateway, EACH_API, WITHIN_API } from "./service.ts";

type Spec = CreateStageRequest;

export default apigateway.resource<Spec, Stage, "restApiId" | "stageName">("Stage", {
  description: "A stage, under which a deployment of a REST API is served.",
  id: { key: ["restApiId", "stageName"] },
  arn: (aws, { restApiId, stageName }) => gateway.arnOf(aws, `/restapis/${restApiId}/stages/${stageName}`),
  fields: {
    restApiId: WITHIN_API,
    cacheClusterEnabled: { default: false },
    "canarySettings.percentTraffic": { default: 0 },
    "canarySettings.useStageCache": { default: false },
    description: { default: "" },
    documentationVersion: { default: "" },
    tracingEnabled: { default: false },
  },

  create: { op: "createStage", uid: "createdDate" },
  read: {
    op: "getStage",
    uid: "createdDate",
    state: ({ cacheClusterStatus: status }) =>
      status?.endsWith("_IN_PROGRESS") ? { state: "busy", note: `The stage's cache is ${status}` } : { state: "ready" },
  },
  update: [{ op: "updateStage", fields: "others", input: inputOf }],
  delete: "deleteStage",
  list: { op: "getStages", at: "item", within: EACH_API },
});

/** A canary that the spec no longer has is removed whole, since a stage with one sends its deployments to it. */
function inputOf(change: AwsChange<Spec>): object {
  const hasCanary = Object.values(change.declared.canarySettings ?? {}).some(
    (value) => value !== undefined && !isEmpty(value),
  );
  return patch<Spec>({
    variables,
    canarySettings: hasCanary ? members({ stageVariableOverrides: variables }) : (path) => [{ op: "remove", path }],
  })(change);
}
