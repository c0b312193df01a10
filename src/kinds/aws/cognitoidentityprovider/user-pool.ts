import type { CreateUserPoolRequest, UserPoolType } from "@aws-sdk/client-cognito-identity-provider";
import { arnIn, filterEntries, type Tags, Terminal, USES_KEY } from "moorline";
import { schemaOf, toAdd, unmet } from "./attributes.ts";
import { cognito } from "./service.ts";
import { assertTwinsAgree, SETTINGS, settingsOf } from "./settings.ts";

interface Spec extends CreateUserPoolRequest {
  /** The pool's tags. */
  Tags?: Record<string, string>;
}

const trigger = { default: "" };
/** A trigger that can refuse a sign-up or a sign-in. */
const guard = { ...trigger, protects: true };

export default cognito.resource<Spec, UserPoolType, "Id">("UserPool", {
  description: "An Amazon Cognito user pool: a directory of users, and how they sign in.",
  id: { assigned: "Id", scan: {} },
  arn: "userpool/{Id}",
  address: (_aws, { Id }) => ({ UserPoolId: Id }),
  lasting: true,
  fields: {
    PoolName: { name: "name", from: "Name" },
    Tags: { from: "UserPoolTags" },
    // ACK's CRD has the tags twice. This field only adds, and adoption fills the other.
    UserPoolTags: {
      volatile: true,
      protects: true,
      matches: hasAll,
    },
    DeletionProtection: { default: "INACTIVE", protects: true, deletionProtection: true },
    MfaConfiguration: { default: "OFF", protects: true },
    AliasAttributes: { unordered: true },
    UsernameAttributes: { unordered: true },
    AutoVerifiedAttributes: { unordered: true, protects: true },
    Schema: { protects: true, matches: (declared, observed) => unmet(declared, observed).length === 0 },
    "AccountRecoverySetting.RecoveryMechanisms": { protects: true },
    "UserAttributeUpdateSettings.AttributesRequireVerificationBeforeUpdate": { unordered: true, protects: true },
    LambdaConfig: {
      members: {
        CreateAuthChallenge: guard,
        CustomMessage: trigger,
        DefineAuthChallenge: guard,
        KMSKeyID: { dependsOn: USES_KEY },
        PostAuthentication: trigger,
        PostConfirmation: trigger,
        PreAuthentication: guard,
        PreSignUp: guard,
        UserMigration: trigger,
        VerifyAuthChallengeResponse: guard,
      },
    },
  },
  statusCopies: { KmsKeyArn: { from: "KeyConfiguration.KmsKeyArn", dependsOn: USES_KEY } },
  tags: { field: "Tags", inCreate: (UserPoolTags) => ({ UserPoolTags }) },

  create: { op: "createUserPool", at: "UserPool", omitEmpty: ["Schema"] },
  read: {
    op: "describeUserPool",
    at: "UserPool",
    map: (pool) => ({ spec: { Schema: schemaOf(pool.SchemaAttributes), UserPoolTags: usersOf(pool.UserPoolTags) } }),
  },
  update: [
    {
      fields: [...SETTINGS],
      async write({ client }, { Id: UserPoolId }, { changed, declared }) {
        assertTwinsAgree(declared);
        const { UserPool: live } = await client.describeUserPool({ UserPoolId });
        if (live === undefined) throw new Error("The reply to DescribeUserPool has no pool");
        return client.updateUserPool(settingsOf(live, changed));
      },
    },
    {
      fields: ["Schema"],
      async write({ client }, { Id: UserPoolId }, { changed, observed }) {
        const CustomAttributes = toAdd(changed.Schema, observed.Schema);
        if (CustomAttributes.length > 0) await client.addCustomAttributes({ UserPoolId, CustomAttributes });
      },
    },
    {
      fields: ["UserPoolTags"],
      async write(aws, { Id }, { changed, declared }) {
        const [ResourceArn, Tags] = [arnIn(aws, "cognito-idp", `userpool/${Id}`), usersOf(changed.UserPoolTags)];
        if (Object.keys(usersOf(declared.Tags)).length > 0 && !hasAll(Tags, declared.Tags))
          throw new Terminal("tags would remove what userPoolTags adds. Move its entries to tags");
        if (Object.keys(Tags).length > 0) await aws.client.tagResource({ ResourceArn, Tags });
      },
    },
  ],
  delete: "deleteUserPool",
  list: { op: "listUserPools", at: "UserPools", with: { MaxResults: 60 } },
});

/** The tags that are neither AWS's nor the operator's. */
function usersOf(tags: Tags = {}): Tags {
  return filterEntries(tags, (key) => !/^(aws:|services\.k8s\.aws\/)/.test(key));
}

function hasAll(wanted: Tags, present: Tags = {}): boolean {
  return Object.entries(usersOf(wanted)).every(([key, value]) => present[key] === value);
}
