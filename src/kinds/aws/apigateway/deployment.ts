import type { CreateDeploymentRequest, Deployment } from "@aws-sdk/client-api-gateway";
import { patch } from "./patch.ts";
import { API_AS_PARENT, apigateway, EACH_API, PAGE, WITHIN_API } from "./service.ts";

/** The create passes the field on to a stage, and the deployment does not keep it. */
const FOR_STAGE = { writeOnly: true };

export default apigateway.resource<CreateDeploymentRequest, Deployment, "restApiId" | "id">("Deployment", {
  description: "A snapshot of a REST API, which a stage can serve.",
  id: { assigned: "id", within: ["restApiId"] },
  // One made later would publish the API as it is by then.
  lasting: true,
  fields: {
    restApiId: WITHIN_API,
    description: { default: "" },
    cacheClusterEnabled: FOR_STAGE,
    cacheClusterSize: FOR_STAGE,
    canarySettings: FOR_STAGE,
    stageDescription: FOR_STAGE,
    stageName: FOR_STAGE,
    tracingEnabled: FOR_STAGE,
    variables: FOR_STAGE,
  },

  create: "createDeployment",
  read: { op: "getDeployment", idAs: "deploymentId", with: { embed: ["apisummary"] } },
  update: [{ op: "updateDeployment", idAs: "deploymentId", fields: ["description"], input: patch() }],
  delete: { op: "deleteDeployment", idAs: "deploymentId" },
  list: { op: "getDeployments", at: "items", with: PAGE, within: EACH_API },
  parent: API_AS_PARENT,
});
