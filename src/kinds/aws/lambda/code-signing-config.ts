import type { CodeSigningConfig, CreateCodeSigningConfigRequest } from "@aws-sdk/client-lambda";
import { lambda } from "./service.ts";

export default lambda.resource<CreateCodeSigningConfigRequest, CodeSigningConfig, "CodeSigningConfigArn">(
  "CodeSigningConfig",
  {
    description: "The publishers whose signed code Lambda deploys to a function, and what it does with other code.",
    id: { assigned: "CodeSigningConfigArn", scan: {} },
    modelOnly: true,
    fields: {
      Description: { default: "" },
      "AllowedPublishers.SigningProfileVersionArns": { unordered: true },
      "CodeSigningPolicies.UntrustedArtifactOnDeployment": { default: "Warn", protects: true },
    },

    create: { op: "createCodeSigningConfig", at: "CodeSigningConfig" },
    read: { op: "getCodeSigningConfig", at: "CodeSigningConfig", arn: "CodeSigningConfigArn" },
    update: [{ op: "updateCodeSigningConfig", fields: ["AllowedPublishers", "CodeSigningPolicies", "Description"] }],
    delete: "deleteCodeSigningConfig",
    list: { op: "listCodeSigningConfigs", at: "CodeSigningConfigs" },
  },
);
