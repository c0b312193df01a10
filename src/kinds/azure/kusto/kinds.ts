import { arm, asoKinds } from "moorline";

const { each, hasValue, LAST_RULES, ON, PROTECTS, RESETS, SETTLED } = arm;

export default asoKinds("kusto", {
  Cluster: {
    lasting: true,
    fields: {
      ...each(["allowedFqdnList", "trustedExternalTenants"], RESETS),
      allowedIpRangeList: LAST_RULES,
      enableAutoStop: ON,
      engineType: PROTECTS,
      "sku.capacity": {
        ignoreWhen: (desired) =>
          hasValue(desired, "optimizedAutoscale.isEnabled", true) ? "the autoscaler decides it" : undefined,
      },
    },
  },
  // A stopped cluster does not answer for its databases.
  Database: { lasting: true, ownerWritableIn: { ...SETTLED, reads: true } },
});
