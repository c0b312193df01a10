import type { ServiceDescription } from "../description.ts";

export default {
  resources: {
    Rule: {
      key: ["Identifier"],
      generated: { Identifier: "{id}", RuleArn: "arn:rule/{Identifier}" },
      states: { at: "Status", creating: "pending", ready: "available" },
      filters: ["ResourceType"],
      operations: { UpdateRule: { verb: "update", replaces: true }, LockRule: "update" },
    },
  },
} satisfies ServiceDescription;
