import { arm, asoKinds } from "moorline";
import { site } from "./site.ts";

const { each, FOLLOWS_SKU, isUrlWithPassword, PROTECTS, withoutProperties } = arm;

export default asoKinds("web", {
  ServerFarm: {
    fields: {
      ...each(["hyperV", "isSpot", "isXenon", "reserved"], PROTECTS),
      ...each(["sku.family", "sku.size", "sku.tier"], FOLLOWS_SKU),
    },
    // These repeat the SKU in the terms of an older API, and would contradict an edit of it.
    writable: (reply) => withoutProperties(reply, "numberOfWorkers", "workerSize", "workerSizeId"),
  },
  Site: site,
  // The defaults would deploy another branch, or deploy on every push.
  SitesSourcecontrol: {
    fields: {
      ...each(["branch", "isGitHubAction", "isManualIntegration"], PROTECTS),
      repoUrl: { ...PROTECTS, sensitive: isUrlWithPassword },
    },
  },
});
