import { arm, asoKinds } from "moorline";

const { each, PROTECTS, READ_ONLY } = arm;

export default asoKinds("operationalinsights", {
  Workspace: {
    lasting: true,
    fields: {
      ...each(["etag", "provisioningState"], READ_ONLY),
      features: PROTECTS,
      "sku.capacityReservationLevel": { supersededBy: ["sku.name"] },
    },
    exports: { keys: { action: "sharedKeys", names: ["primarySharedKey", "secondarySharedKey"] } },
  },
});
