import type { ACMPCA } from "@aws-sdk/client-acm-pca";
import { type Aws, arnIn, awsService, resourceIn, SECOND } from "moorline";

export const INVALID_STATE = ["InvalidStateException"];

export const acmpca = awsService({
  name: "acmpca",
  actionPrefix: "acm-pca",
  sdk: () => import("@aws-sdk/client-acm-pca"),
  lag: 10 * SECOND,
  partialItems: true,
  errors: {
    absent: ["ResourceNotFoundException"],
    // The policy of the bucket for revocation lists may be new.
    ambiguous: ["InvalidPolicyException", /^ValidationException: .*S3 bucket/],
    terminal: [
      "CertificateMismatchException",
      "InvalidArgsException",
      "InvalidArnException",
      "InvalidRequestException",
      "InvalidTagException",
      "MalformedCertificateException",
      "MalformedCSRException",
      "TooManyTagsException",
    ],
  },
  tags: { list: { op: "listTags", at: "Tags" }, arnAs: "CertificateAuthorityArn" },
  permissions: {
    leftOut: "A revocation list needs the rights to write to its bucket, and to read its ACL and location",
  },
});

export function ownArn(arn: string, aws: Aws<ACMPCA>): string {
  return arnIn(aws, "acm-pca", resourceIn(aws, "acm-pca", arn));
}
