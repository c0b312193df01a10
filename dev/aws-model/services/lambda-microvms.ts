import type { CreateMicrovmImageRequest } from "@aws-sdk/client-lambda-microvms";
import type { ServiceDescription } from "../description.ts";

export default {
  resources: {
    MicrovmImage: {
      key: ["imageArn"],
      unique: ["name"],
      generated: { imageArn: "arn:microvm-image:{name}", createdAt: "{now}" },
      aliases: { imageIdentifier: "imageArn" },
      defaults: { imageVersion: "1.0", baseImageVersion: "1" },
      states: { at: "state", creating: "CREATING", ready: "CREATED", updating: "UPDATING", deleting: "DELETING" },
      operations: {
        UpdateMicrovmImage: { verb: "update", replaces: true },
        ListMicrovmImageVersions: {
          verb: "list",
          show: ({ baseImageVersion }: CreateMicrovmImageRequest) => ({
            state: "SUCCESSFUL",
            baseImageVersion: `${baseImageVersion}.0`,
          }),
        },
      },
    },
    Microvm: {
      key: ["microvmId"],
      generated: { microvmId: "microvm-{id}", imageArn: "{imageIdentifier}", startedAt: "{now}" },
      aliases: { microvmIdentifier: "microvmId" },
      defaults: { imageVersion: "1.0", maximumDurationInSeconds: 28_800 },
      states: { at: "state", creating: "PENDING", ready: "RUNNING", deleting: "TERMINATING", deleted: "TERMINATED" },
      operations: { RunMicrovm: "create", TerminateMicrovm: "delete" },
    },
  },
} satisfies ServiceDescription;
