import type { ServiceDescription } from "../description.ts";

export default {
  resources: {
    InferenceProfile: {
      key: ["inferenceProfileId"],
      generated: {
        inferenceProfileId: "{id}",
        inferenceProfileArn: "arn:application-inference-profile/{inferenceProfileId}",
      },
      aliases: { inferenceProfileIdentifier: "inferenceProfileId" },
      defaults: { status: "ACTIVE", type: "APPLICATION" },
    },
  },
} satisfies ServiceDescription;
