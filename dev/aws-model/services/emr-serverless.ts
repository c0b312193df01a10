import type { ServiceDescription } from "../description.ts";

export default {
  resources: {
    Application: {
      key: ["applicationId"],
      generated: {
        applicationId: "{id}",
        arn: "arn:/applications/{applicationId}",
        createdAt: "{now}",
        updatedAt: "{now}",
      },
      aliases: { id: "applicationId" },
      defaults: { architecture: "X86_64" },
      states: { at: "state", creating: "CREATING", ready: "CREATED", deleted: "TERMINATED" },
    },
  },
} satisfies ServiceDescription;
