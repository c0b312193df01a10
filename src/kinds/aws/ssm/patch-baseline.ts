import type { CreatePatchBaselineRequest, GetPatchBaselineResult } from "@aws-sdk/client-ssm";
import { paginate } from "moorline";
import { ssm } from "./service.ts";

export default ssm.resource<CreatePatchBaselineRequest, GetPatchBaselineResult, "BaselineId">("PatchBaseline", {
  description: "A baseline of Systems Manager's Patch Manager, which says what patches managed nodes get.",
  id: { assigned: "BaselineId", scan: {} },
  arn: "patchbaseline/{BaselineId}",
  address: (_aws, { BaselineId }) => ({ ResourceType: "PatchBaseline", ResourceId: BaselineId }),
  modelOnly: true,
  partialItems: true,
  errors: { absent: ["DoesNotExistException", "InvalidResourceId"] },
  fields: {
    OperatingSystem: { default: "WINDOWS", immutable: true },
    // With no rules, nodes stop getting patches and still count as compliant.
    "ApprovalRules.PatchRules": {
      protects: true,
      members: { ComplianceLevel: { default: "UNSPECIFIED" }, EnableNonSecurity: { default: false } },
    },
    "GlobalFilters.PatchFilters": { protects: true },
    ApprovedPatches: { unordered: true },
    ApprovedPatchesComplianceLevel: { default: "UNSPECIFIED" },
    ApprovedPatchesEnableNonSecurity: { default: false },
    RejectedPatches: { unordered: true, protects: true },
    RejectedPatchesAction: { default: "ALLOW_AS_DEPENDENCY", protects: true },
    // A repository's configuration can have its password.
    Sources: { sensitive: true },
  },

  create: { op: "createPatchBaseline", token: "ClientToken" },
  read: { op: "getPatchBaseline" },
  update: [{ op: "updatePatchBaseline", fields: "others" }],
  delete: "deletePatchBaseline",
  async *list({ client }) {
    const own = paginate(
      client,
      "describePatchBaselines",
      { Filters: [{ Key: "OWNER", Values: ["Self"] }] },
      "BaselineIdentities",
    );
    for await (const { BaselineId = "", BaselineName = "" } of own)
      yield { fields: { baselineID: BaselineId, name: BaselineName } };
  },
  tags: { list: { op: "listTagsForResource", at: "TagList" } },
});
