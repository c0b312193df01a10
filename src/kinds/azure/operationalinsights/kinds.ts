import { asoKinds } from "moorline";

export default asoKinds("operationalinsights", {
  Workspace: {
    lasting: true,
    exports: { keys: { action: "sharedKeys", names: ["primarySharedKey", "secondarySharedKey"] } },
  },
});
