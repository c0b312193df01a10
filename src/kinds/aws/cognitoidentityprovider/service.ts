import { awsService, linkRoleOf, passRoleTo, SECOND } from "moorline";

export const cognito = awsService({
  name: "cognitoidentityprovider",
  actionPrefix: "cognito-idp",
  sdk: () => import("@aws-sdk/client-cognito-identity-provider"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: {
    absent: ["ResourceNotFoundException"],
    // A deletion that something blocks is reported as bad input.
    transient: [/deletion protection/i, /has a domain configured/i],
    ambiguous: ["InvalidSmsRoleAccessPolicyException", "InvalidSmsRoleTrustRelationshipException"],
    terminal: ["InvalidParameterException", "FeatureUnavailableInTierException"],
  },
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      passRoleTo("cognito-idp"),
      linkRoleOf(["email.cognito-idp"], "A pool that sends with SES makes its role"),
    ],
    leftOut: "A pool with a custom sender needs kms:CreateGrant on its key",
  },
});
