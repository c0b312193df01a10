import type { CreateDeploymentRequest, Deployment } from "@aws-sdk/client-apigatewayv2";
import { API_AS_PARENT, apigatewayv2, EACH_API, WITHIN_API } from "./service.ts";

export default apigatewayv2.resource<CreateDeploymentRequest, Deployment, "ApiId" | "DeploymentId">("Deployment", {
  description: "A snapshot of an HTTP or WebSocket API, which a stage can serve.",
  id: { assigned: "DeploymentId", within: ["ApiId"] },
  // One made later would publish the API as it is by then.
  lasting: true,
  fields: { ApiId: WITHIN_API, Description: { default: "" }, StageName: { writeOnly: true } },

  create: "createDeployment",
  read: {
    op: "getDeployment",
    state: { at: "DeploymentStatus", ready: ["DEPLOYED"], failed: ["FAILED"], reason: "DeploymentStatusMessage" },
  },
  update: [{ op: "updateDeployment", fields: ["Description"] }],
  delete: "deleteDeployment",
  list: {
    op: "getDeployments",
    at: "Items",
    within: EACH_API,
    managedBy: ({ AutoDeployed }) => (AutoDeployed ? "API Gateway" : undefined),
  },
  parent: API_AS_PARENT,
});
