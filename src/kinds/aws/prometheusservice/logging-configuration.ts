import type { CreateLoggingConfigurationRequest, LoggingConfigurationMetadata } from "@aws-sdk/client-amp";
import { nameMatching, uses } from "moorline";
import { failedUpdate, inWorkspace, ofWorkspace, STATE, STATE_FIELDS, WORKSPACES } from "./children.ts";
import { prometheusservice } from "./service.ts";

export default prometheusservice.resource<
  CreateLoggingConfigurationRequest,
  LoggingConfigurationMetadata,
  "workspaceId"
>("LoggingConfiguration", {
  description: "Where a workspace of Amazon Managed Service for Prometheus logs about its rules and alerts.",
  id: "workspaceId",
  createIsUpsert: true,
  modelOnly: true,
  fields: {
    workspaceId: ofWorkspace,
    logGroupArn: { dependsOn: uses("cloudwatchlogs", "LogGroup", nameMatching(/^log-group:([^:]+)/)) },
  },
  statusCopies: STATE_FIELDS,

  create: "createLoggingConfiguration",
  read: { op: "describeLoggingConfiguration", at: "loggingConfiguration", uid: "createdAt", state: STATE },
  update: [{ op: "updateLoggingConfiguration", fields: ["logGroupArn"], send: "all", repairs: failedUpdate }],
  delete: "deleteLoggingConfiguration",
  list: { op: "describeLoggingConfiguration", at: "loggingConfiguration", within: WORKSPACES },
  parent: inWorkspace,
});
