import type { S3Control } from "@aws-sdk/client-s3-control";
import type { ClientSettings } from "./client.ts";

/** A client of S3 Control that keeps to a given endpoint. The SDK would put the account before that endpoint's host. */
export async function createS3Control(settings: ClientSettings): Promise<S3Control> {
  const control = new (await import("@aws-sdk/client-s3-control")).S3Control(settings);
  const { endpointProvider } = control.config;
  if (settings.endpoint !== undefined) {
    control.config.endpointProvider = (parameters, context) =>
      endpointProvider({ ...parameters, RequiresAccountId: false }, context);
  }
  return control;
}
