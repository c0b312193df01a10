import type { ApiGatewayV2, CreateStageRequest, Stage } from "@aws-sdk/client-apigatewayv2";
import { type Aws, type AwsChange, gateway, unless } from "moorline";
import { apigatewayv2, EACH_API, quickCreate, removedKeys, WITHIN_API, withRemovals } from "./service.ts";

type Spec = CreateStageRequest;
type Id = { ApiId: string; StageName: string };

/** The throttling limits have no default: AWS cannot unset one, and a limit of 0 refuses every request. */
const ROUTE_SETTINGS = {
  members: {
    DataTraceEnabled: { default: false },
    DetailedMetricsEnabled: { default: false },
    LoggingLevel: { default: "OFF" },
  },
};

export default apigatewayv2.resource<Spec, Stage, Id>("Stage", {
  description: "A stage, under which a deployment of an HTTP or WebSocket API is served.",
  id: { key: ["ApiId", "StageName"] },
  arn: (aws, { ApiId, StageName }) => gateway.arnOf(aws, `/apis/${ApiId}/stages/${StageName}`),
  fields: {
    ApiId: WITHIN_API,
    AccessLogSettings: { whenOmitted: "clear" },
    "AccessLogSettings.DestinationArn": { normalize: (arn) => String(arn).replace(/:\*$/, "") },
    AutoDeploy: { default: false },
    ClientCertificateId: { default: "", protects: true },
    DefaultRouteSettings: ROUTE_SETTINGS,
    RouteSettings: ROUTE_SETTINGS,
    DeploymentId: {
      ignoreWhen: (desired, observed) =>
        (desired.AutoDeploy ?? observed.AutoDeploy) ? "with autoDeploy, API Gateway chooses the deployment" : undefined,
    },
    Description: { default: "" },
  },

  create: { op: "createStage", uid: "CreatedDate" },
  read: {
    op: "getStage",
    uid: "CreatedDate",
    // The stage still serves its last deployment, and the next change of the API is deployed anew.
    state: ({ AutoDeploy, LastDeploymentStatusMessage: message = "" }) => ({
      state: "ready",
      note: AutoDeploy && message.startsWith("Deployment attempt failed") ? message : undefined,
    }),
  },
  update: [
    { fields: ["RouteSettings"], write: writeRouteSettings },
    {
      op: "updateStage",
      fields: "others",
      input: ({ changed, observed }) => ({
        StageVariables: withRemovals(changed.StageVariables, observed.StageVariables, ""),
      }),
    },
    { fields: ["AccessLogSettings"], write: writeAccessLogs },
  ],
  delete: "deleteStage",
  list: { op: "getStages", at: "Items", within: EACH_API, managedBy: quickCreate },
});

function writeAccessLogs({ client }: Aws<ApiGatewayV2>, id: Id, { whole }: AwsChange<Spec>): Promise<unknown> {
  const { AccessLogSettings = {} } = whole;
  const isSet = Object.values(AccessLogSettings).some(Boolean);
  return isSet ? client.updateStage({ ...id, AccessLogSettings }) : client.deleteAccessLogSettings(id);
}

/** Removals come first, since AWS refuses to update a stage that has settings for a route that is gone. */
async function writeRouteSettings({ client }: Aws<ApiGatewayV2>, id: Id, change: AwsChange<Spec>): Promise<void> {
  const { RouteSettings = {} } = change.changed;
  for (const RouteKey of removedKeys(RouteSettings, change.observed.RouteSettings))
    await unless(gateway.NOT_FOUND, client.deleteRouteSettings({ ...id, RouteKey }));
  if (Object.keys(RouteSettings).length > 0) await client.updateStage({ ...id, RouteSettings });
}
