import { awsService, SECOND } from "moorline";

export const ses = awsService({
  name: "ses",
  sdk: () => import("@aws-sdk/client-ses"),
  lag: 10 * SECOND,
  errors: {
    absent: ["ConfigurationSetDoesNotExist"],
    terminal: ["InvalidConfigurationSet", "InvalidParameterValue"],
  },
});
