import type { S3Control } from "@aws-sdk/client-s3-control";
import { awsService, type ClientSettings, MINUTE } from "moorline";

/** The SDK would put the account before the host of a given endpoint, and so call another host. */
async function createClient(settings: ClientSettings): Promise<S3Control> {
  const control = new (await import("@aws-sdk/client-s3-control")).S3Control(settings);
  const { endpointProvider } = control.config;
  if (settings.endpoint !== undefined) {
    control.config.endpointProvider = (parameters, context) =>
      endpointProvider({ ...parameters, RequiresAccountId: false }, context);
  }
  return control;
}

export const s3control = awsService({
  name: "s3control",
  actionPrefix: "s3",
  sdk: () => import("@aws-sdk/client-s3-control"),
  createClient,
  lag: MINUTE,
  modelOnly: true,
  errors: {
    absent: ["NoSuchAccessPoint"],
    terminal: ["InvalidAccessPoint", "InvalidURI", "MalformedPolicy"],
    // Another object may be about to create the bucket.
    ambiguous: ["InvalidRequest"],
  },
});
