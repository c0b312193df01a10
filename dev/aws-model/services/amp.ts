import type { ServiceDescription } from "../description.ts";

const STATES = {
  at: "status.statusCode",
  creating: "CREATING",
  ready: "ACTIVE",
  updating: "UPDATING",
  deleting: "DELETING",
};

export default {
  resources: {
    AlertManagerDefinition: {
      key: ["workspaceId"],
      generated: { createdAt: "{now}", modifiedAt: "{now}" },
      states: STATES,
      operations: { PutAlertManagerDefinition: "update" },
    },
    LoggingConfiguration: {
      key: ["workspaceId"],
      aliases: { workspace: "workspaceId" },
      generated: { createdAt: "{now}", modifiedAt: "{now}" },
      states: STATES,
    },
  },
} satisfies ServiceDescription;
