import { awsService, linkRoleOf, SECOND } from "moorline";

export const emrcontainers = awsService({
  name: "emrcontainers",
  actionPrefix: "emr-containers",
  sdk: () => import("@aws-sdk/client-emr-containers"),
  lag: 10 * SECOND,
  partialItems: true,
  errors: {
    absent: ["ResourceNotFoundException"],
    // EMR's access to the namespace may be granted after the manifest is applied.
    transient: [/Unauthorized to perform|Required resource spec not found|is unreachable/],
  },
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [linkRoleOf(["emr-containers"], "The first virtual cluster makes EMR's role")],
    leftOut: "Where EKS grants access by access entries, a virtual cluster needs the rights to create and delete EMR's",
  },
});
