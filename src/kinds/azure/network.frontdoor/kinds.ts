import { arm, asoKinds } from "moorline";

const { each, ORDERED, PROTECTS, READ_ONLY } = arm;

export default asoKinds("network.frontdoor", {
  WebApplicationFirewallPolicy: {
    fields: {
      // A policy without rules admits every request.
      ...each(["customRules", "managedRules"], PROTECTS),
      "customRules.rules.matchConditions.transforms": ORDERED,
      etag: READ_ONLY,
    },
  },
});
