import type { ServiceDescription } from "../description.ts";

export default {
  errors: { exists: "ResourceConflictException", busy: "ResourceConflictException" },
  resources: {
    CodeSigningConfig: {
      key: ["CodeSigningConfigArn"],
      generated: {
        CodeSigningConfigId: "csc-{id}",
        CodeSigningConfigArn: "arn:code-signing-config:{CodeSigningConfigId}",
      },
      defaults: { Description: "", CodeSigningPolicies: { UntrustedArtifactOnDeployment: "Warn" } },
      store: () => ({ LastModified: "2030-01-02T03:04:05.000000Z" }),
    },
  },
} satisfies ServiceDescription;
