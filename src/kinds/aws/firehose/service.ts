import { awsService, passRoleTo, SECOND, useKeyVia } from "moorline";

export const firehose = awsService({
  name: "firehose",
  sdk: () => import("@aws-sdk/client-firehose"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: {
    absent: ["ResourceNotFoundException"],
    // A role that IAM has not propagated yet is reported as bad input.
    ambiguous: [/unable to assume role|is not authorized to|Access was denied/i, "InvalidKMSResourceException"],
    terminal: ["InvalidArgumentException"],
  },
  tags: {
    // A stream has at most 50 tags.
    list: { op: "listTagsForDeliveryStream", at: "Tags", with: { Limit: 50 } },
    add: "tagDeliveryStream",
    remove: "untagDeliveryStream",
  },
  permissions: {
    implied: [
      passRoleTo("firehose"),
      useKeyVia("firehose", "A stream may be encrypted with a customer's key", ["kms:CreateGrant", "kms:DescribeKey"]),
    ],
  },
});
