import type { Permissions } from "../../permissions.ts";

export const permissions: Permissions = {
  reads: [],
  // Every create needs CreateTags too, since it carries the owner tag.
  writes: ["CreateTags", "DeleteTags"],
};
