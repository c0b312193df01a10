import { awsService, passRoleTo, SECOND, useKeyVia } from "moorline";

export const bedrockagent = awsService({
  name: "bedrockagent",
  actionPrefix: "bedrock",
  sdk: () => import("@aws-sdk/client-bedrock-agent"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: { absent: ["ResourceNotFoundException"] },
  tags: { list: { op: "listTagsForResource", at: "tags" }, add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [passRoleTo("bedrock"), { ...useKeyVia("bedrock", "An agent may have a customer's key"), forReads: true }],
  },
});
