import { awsService, passRoleTo, SECOND } from "moorline";

export const athena = awsService({
  name: "athena",
  sdk: () => import("@aws-sdk/client-athena"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: {
    absent: [
      "ResourceNotFoundException",
      /^InvalidRequestException: (WorkGroup|Data ?Catalog) (\S+ )?(is|was) not found/i,
    ],
    transient: [/^InvalidRequestException: .*(is not empty|already (exists|created))/],
    terminal: ["InvalidRequestException"],
  },
  tags: { list: { op: "listTagsForResource", at: "Tags" }, add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [passRoleTo("athena")],
    leftOut:
      "A FEDERATED data catalog also needs to create and delete its CloudFormation stack, Lambda function, role and Glue connection. A work group for IAM Identity Center needs to manage its application there.",
  },
});
