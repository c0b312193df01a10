import { awsService, linkRoleOf, SECOND } from "moorline";

export const networkmanager = awsService({
  name: "networkmanager",
  sdk: () => import("@aws-sdk/client-networkmanager"),
  global: true,
  lag: 10 * SECOND,
  modelOnly: true,
  errors: {
    absent: ["ResourceNotFoundException"],
    transient: [/^ValidationException: .*cannot be deleted due to existing/],
  },
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: { implied: [linkRoleOf(["networkmanager"], "The first global network makes the linked role")] },
});
