import { awsService, linkRoleOf, SECOND } from "moorline";

export const emrserverless = awsService({
  name: "emrserverless",
  actionPrefix: "emr-serverless",
  sdk: () => import("@aws-sdk/client-emr-serverless"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: {
    absent: ["ResourceNotFoundException"],
    // A started application takes neither an update nor a delete.
    transient: [/\b(STARTED|STARTING|STOPPING|STOPPED)\b/],
  },
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [linkRoleOf(["ops.emr-serverless"], "The first application makes EMR Serverless's role")],
    leftOut:
      "An application with an image needs to read it from ECR, and one with Identity Center needs to register there",
  },
});
