import { awsService, passRoleTo, SECOND } from "moorline";

export const lambdamicrovms = awsService({
  name: "lambdamicrovms",
  actionPrefix: "lambda",
  sdk: () => import("@aws-sdk/client-lambda-microvms"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: { absent: ["ResourceNotFoundException"], ambiguous: ["InvalidParameterValueException"] },
  tags: { list: { op: "listTags", at: "Tags" }, add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      passRoleTo("lambda"),
      {
        name: "Connectors",
        actions: ["lambda:PassNetworkConnector"],
        reason: "A network connector is handed to an image or a MicroVM",
      },
    ],
  },
});
