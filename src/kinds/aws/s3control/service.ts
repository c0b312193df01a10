import { awsService, createS3Control, MINUTE } from "moorline";

export const s3control = awsService({
  name: "s3control",
  actionPrefix: "s3",
  sdk: () => import("@aws-sdk/client-s3-control"),
  createClient: createS3Control,
  lag: MINUTE,
  modelOnly: true,
  errors: {
    absent: ["NoSuchAccessPoint"],
    terminal: ["InvalidAccessPoint", "InvalidURI", "MalformedPolicy"],
    // Another object may be about to create the bucket.
    ambiguous: ["InvalidRequest"],
  },
});
