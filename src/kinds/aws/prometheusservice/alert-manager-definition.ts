import type { AlertManagerDefinitionDescription, CreateAlertManagerDefinitionRequest } from "@aws-sdk/client-amp";
import {
  type Configured,
  configurationIn,
  dataOf,
  failedUpdate,
  inWorkspace,
  ofWorkspace,
  STATE,
  STATE_FIELDS,
  WORKSPACES,
} from "./children.ts";
import { prometheusservice } from "./service.ts";

interface Spec extends CreateAlertManagerDefinitionRequest, Configured {}

export default prometheusservice.resource<Spec, AlertManagerDefinitionDescription, "workspaceId">(
  "AlertManagerDefinition",
  {
    description: "How a workspace of Amazon Managed Service for Prometheus groups and routes its alerts.",
    id: "workspaceId",
    modelOnly: true,
    fields: { workspaceId: ofWorkspace },
    statusCopies: STATE_FIELDS,

    create: { op: "createAlertManagerDefinition", input: dataOf },
    read: {
      op: "describeAlertManagerDefinition",
      at: "alertManagerDefinition",
      uid: "createdAt",
      state: STATE,
      map: configurationIn,
    },
    update: [
      {
        op: "putAlertManagerDefinition",
        fields: ["configuration"],
        input: ({ whole }) => dataOf(whole),
        repairs: failedUpdate,
      },
    ],
    delete: "deleteAlertManagerDefinition",
    list: { op: "describeAlertManagerDefinition", at: "alertManagerDefinition", within: WORKSPACES },
    parent: inWorkspace,
  },
);
