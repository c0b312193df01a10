import { awsService, linkRoleOf, MINUTE, passRoleTo } from "moorline";

export const CHANGE_FAILED = "ChangeFailed";

export const opensearchservice = awsService({
  name: "opensearchservice",
  actionPrefix: "es",
  sdk: () => import("@aws-sdk/client-opensearch"),
  lag: MINUTE,
  errors: {
    absent: ["ResourceNotFoundException"],
    // The first create in a VPC makes the linked role, and fails.
    transient: [
      /still being deleted/,
      /change\/update is in progress/i,
      /enable a service-linked role/,
      /has not propagated yet/,
    ],
    // The service cannot see a new role, principal or policy of a log group yet.
    ambiguous: [
      /Error setting policy/,
      /passed role/,
      /Authentication error/,
      /must be authori[sz]ed to describe/,
      /Resource Access Policy/,
    ],
    final: [CHANGE_FAILED],
    terminal: ["DisabledOperationException", "InvalidTypeException"],
  },
  tags: { arnAs: "ARN", list: { op: "listTags", at: "TagList" }, add: "addTags", remove: "removeTags" },
  permissions: {
    implied: [
      passRoleTo("es", "opensearchservice"),
      linkRoleOf(
        ["opensearchservice"],
        "OpenSearch Service makes its linked role with an account's first domain in a VPC",
      ),
    ],
    leftOut:
      "kms:DescribeKey and kms:CreateGrant on a domain's key; acm:DescribeCertificate for a custom endpoint; the actions of Cognito for cognitoOptions",
  },
});
