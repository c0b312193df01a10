import type {
  AddCustomAttributesRequest,
  CreateUserPoolRequest,
  SchemaAttributeType,
  UserPoolType,
} from "@aws-sdk/client-cognito-identity-provider";
import { Refusal, type ServiceDescription } from "../description.ts";

const STANDARD = ["sub", "email", "name", "phone_number"];

function prefixed(attribute: SchemaAttributeType): SchemaAttributeType {
  const { Name = "", DeveloperOnlyAttribute } = attribute;
  if (STANDARD.includes(Name)) return attribute;
  return { ...attribute, Name: `${DeveloperOnlyAttribute ? "dev:" : ""}custom:${Name}` };
}

function create(_item: object, { Schema = [] }: CreateUserPoolRequest): object {
  const others = STANDARD.filter((name) => !Schema.some(({ Name }) => Name === name));
  const standard = others.map((Name) => ({ Name, AttributeDataType: "String", Mutable: true, Required: false }));
  return { SchemaAttributes: [...standard, ...Schema.map(prefixed)] };
}

/** AWS shows the older member for a temporary password's validity, with the newer one's value. */
function store({ Policies, AdminCreateUserConfig }: UserPoolType): object {
  const days =
    Policies?.PasswordPolicy?.TemporaryPasswordValidityDays ?? AdminCreateUserConfig?.UnusedAccountValidityDays;
  return { AdminCreateUserConfig: { ...AdminCreateUserConfig, UnusedAccountValidityDays: days ?? 7 } };
}

export default {
  resources: {
    UserPool: {
      key: ["Id"],
      generated: { Id: "us-west-2_{id}", Arn: "arn:userpool/{Id}", CreationDate: "{now}", LastModifiedDate: "{now}" },
      aliases: { UserPoolId: "Id", PoolName: "Name", UserPoolTags: "Tags" },
      defaults: { DeletionProtection: "INACTIVE", MfaConfiguration: "OFF", EstimatedNumberOfUsers: 0 },
      store,
      operations: {
        CreateUserPool: { verb: "create", store: create },
        UpdateUserPool: { verb: "update", replaces: true },
        AddCustomAttributes: {
          verb: "update",
          store: ({ SchemaAttributes = [] }: UserPoolType, { CustomAttributes = [] }: AddCustomAttributesRequest) => ({
            SchemaAttributes: [...SchemaAttributes, ...CustomAttributes.map(prefixed)],
          }),
        },
        DeleteUserPool: {
          verb: "delete",
          store({ DeletionProtection }: UserPoolType) {
            if (DeletionProtection !== "ACTIVE") return undefined;
            throw new Refusal("InvalidParameterException", "The user pool has deletion protection activated");
          },
        },
      },
    },
  },
} satisfies ServiceDescription;
