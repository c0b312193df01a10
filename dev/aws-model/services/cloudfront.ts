import { Refusal, type ResourceDescription, type ServiceDescription, Violation } from "../description.ts";

const revision = { shown: "ETag", sent: "IfMatch" };
const errors = { absent: "EntityNotFound", exists: "EntityAlreadyExists", busy: "IllegalUpdate" };
const times = { CreatedTime: "{now}", LastModifiedTime: "{now}" };

interface StoredFunction {
  ETag: string;
  LiveETag?: string;
  FunctionARN: string;
  CreatedTime: Date;
}

function assertCounted(value: unknown): undefined {
  if (typeof value !== "object" || value === null) return;
  const { Quantity, Items = [] } = Object(value);
  if (Quantity !== undefined && Quantity !== Items.length) throw new Violation("A Quantity differs from its Items");
  for (const member of Object.values(value)) assertCounted(member);
}

function policy(noun: string): ResourceDescription {
  return {
    key: ["Id"],
    generated: { Id: "{id}", LastModifiedTime: "{now}" },
    revision,
    errors: { absent: `NoSuch${noun}`, exists: `${noun}AlreadyExists` },
    store: assertCounted,
  };
}

/** A connection group or a tenant, which must be disabled before its deletion. */
function switchable(noun: string, type: string): ResourceDescription {
  return {
    key: ["Id"],
    generated: { Id: "{id}", Arn: `arn:${type}/{Id}`, ...times },
    unique: ["Name"],
    aliases: { Identifier: "Id" },
    defaults: { Enabled: true },
    states: { at: "Status", creating: "InProgress", ready: "Deployed", updating: "InProgress" },
    revision,
    errors,
    operations: {
      [`Update${noun}`]: { verb: "update", replaces: true },
      [`Delete${noun}`]: {
        verb: "delete",
        store({ Enabled }: { Enabled: boolean }) {
          if (Enabled) throw new Refusal("ResourceNotDisabled", `The ${noun} is enabled`);
          return undefined;
        },
      },
    },
  };
}

export default {
  global: true,
  resources: {
    CachePolicy: policy("CachePolicy"),
    OriginRequestPolicy: policy("OriginRequestPolicy"),
    ResponseHeadersPolicy: policy("ResponseHeadersPolicy"),
    ConnectionGroup: switchable("ConnectionGroup", "connection-group"),
    DistributionTenant: switchable("DistributionTenant", "distribution-tenant"),
    VpcOrigin: {
      key: ["Id"],
      generated: { Id: "{id}", Arn: "arn:vpcorigin/{Id}", ...times },
      states: { at: "Status", creating: "Deploying", ready: "Deployed", updating: "Deploying" },
      revision,
      errors,
      store: assertCounted,
    },
    Function: {
      key: ["Name"],
      generated: { FunctionARN: "arn:function/{Name}", CreatedTime: "{now}" },
      revision,
      errors: { absent: "NoSuchFunctionExists", exists: "FunctionAlreadyExists" },
      show(
        { FunctionARN, CreatedTime, ETag, LiveETag }: StoredFunction,
        { Stage = "DEVELOPMENT" }: { Stage?: string },
      ) {
        if (Stage === "LIVE" && !LiveETag) throw new Refusal("NoSuchFunctionExists", "The function is not published");
        const FunctionMetadata = { FunctionARN, CreatedTime, LastModifiedTime: CreatedTime, Stage };
        return { FunctionMetadata, ETag: Stage === "LIVE" ? LiveETag : ETag };
      },
      operations: {
        PublishFunction: {
          verb: "update",
          store: (_item, _input, { ETag }: StoredFunction) => ({ ETag, LiveETag: ETag }),
        },
      },
    },
  },
} satisfies ServiceDescription;
