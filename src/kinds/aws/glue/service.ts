import { awsService, passRoleTo, SECOND } from "moorline";

export const glue = awsService({
  name: "glue",
  sdk: () => import("@aws-sdk/client-glue"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: { absent: ["EntityNotFoundException"], terminal: ["InvalidInputException"] },
  permissions: { implied: [passRoleTo("glue")] },
});
