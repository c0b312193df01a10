import type { CreateRuleRequest, GetRuleResponse } from "@aws-sdk/client-rbin";
import { paginate } from "moorline";
import { recyclebin } from "./service.ts";

const RESOURCE_TYPES = ["EBS_SNAPSHOT", "EBS_VOLUME", "EC2_IMAGE"] as const;

export default recyclebin.resource<CreateRuleRequest, GetRuleResponse, "Identifier">("Rule", {
  description: "A retention rule of the Recycle Bin, which keeps deleted snapshots, volumes or images for a time.",
  id: { assigned: "Identifier", scan: {} },
  arn: "rule/{Identifier}",
  fields: {
    Description: { default: "" },
    // With no tags, a rule covers the whole region, so a removal only keeps more.
    ResourceTags: { unordered: true },
    LockConfiguration: { protects: true },
  },

  create: "createRule",
  read: {
    op: "getRule",
    state: { at: "Status", ready: ["available"] },
    // A rule that has been unlocked may still show the delay of its lock.
    map: ({ LockState }) => (LockState?.includes("unlock") ? { spec: { LockConfiguration: undefined } } : {}),
  },
  update: [
    {
      op: "updateRule",
      fields: ["Description", "ResourceTags", "RetentionPeriod"],
      send: "all",
      preserve: ["ExcludeResourceTags"],
      blocks: true,
    },
    // A locked rule takes no other change, so the lock comes last.
    { op: "lockRule", fields: ["LockConfiguration"], send: "all" },
  ],
  delete: "deleteRule",
  async *list({ client }) {
    for (const ResourceType of RESOURCE_TYPES) {
      for await (const { Identifier = "" } of paginate(client, "listRules", { ResourceType }, "Rules"))
        yield { fields: { identifier: Identifier } };
    }
  },
});
