import type { ServiceDescription } from "../description.ts";

export default {
  resources: {
    AlertManagerDefinition: {
      key: ["workspaceId"],
      generated: { createdAt: "{now}", modifiedAt: "{now}" },
      states: {
        at: "status.statusCode",
        creating: "CREATING",
        ready: "ACTIVE",
        updating: "UPDATING",
        deleting: "DELETING",
      },
      operations: { PutAlertManagerDefinition: "update" },
    },
    LoggingConfiguration: {
      key: ["workspaceId"],
      aliases: { workspace: "workspaceId" },
      generated: { createdAt: "{now}", modifiedAt: "{now}" },
      states: {
        at: "status.statusCode",
        creating: "CREATING",
        ready: "ACTIVE",
        updating: "UPDATING",
        deleting: "DELETING",
      },
    },
  },
} satisfies ServiceDescription;
