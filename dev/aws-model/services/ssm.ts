import type { ServiceDescription } from "../description.ts";

export default {
  resources: {
    PatchBaseline: {
      key: ["BaselineId"],
      generated: { BaselineId: "pb-{id}", CreatedDate: "{now}" },
      aliases: { BaselineName: "Name" },
      defaults: {
        OperatingSystem: "WINDOWS",
        GlobalFilters: { PatchFilters: [] },
        ApprovalRules: { PatchRules: [] },
        ApprovedPatchesComplianceLevel: "UNSPECIFIED",
        ApprovedPatchesEnableNonSecurity: false,
        RejectedPatchesAction: "ALLOW_AS_DEPENDENCY",
      },
      errors: { absent: "DoesNotExistException" },
    },
    ResourceDataSync: {
      key: ["SyncType", "SyncName"],
      generated: { SyncCreatedTime: "{now}" },
      defaults: { SyncType: "SyncToDestination", LastStatus: "Successful" },
      errors: { absent: "ResourceDataSyncNotFoundException", exists: "ResourceDataSyncAlreadyExistsException" },
      operations: { ListResourceDataSync: "list" },
    },
  },
} satisfies ServiceDescription;
