import {
  type Aws,
  awsService,
  formatArn,
  linkRoleOf,
  type ObservedState,
  passRoleTo,
  SECOND,
  useKeyVia,
} from "moorline";

export const agentcore = awsService({
  name: "bedrockagentcorecontrol",
  actionPrefix: "bedrock-agentcore",
  sdk: () => import("@aws-sdk/client-bedrock-agentcore-control"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: {
    absent: ["ResourceNotFoundException"],
    transient: [/^ValidationException: .*Delete all targets before deleting the gateway/],
    ambiguous: [/^ValidationException: .*(Role validation failed|Access denied while validating|valid trust policy)/],
  },
  tags: { list: { op: "listTagsForResource", at: "tags" }, add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      passRoleTo("bedrock-agentcore"),
      linkRoleOf(
        ["network.bedrock-agentcore", "runtime-identity.bedrock-agentcore"],
        "The first runtime, and the first resource in a VPC, make the service's roles",
      ),
      useKeyVia("bedrock-agentcore", "A memory, a gateway or a policy engine may have a customer's key", [
        "kms:CreateGrant",
        "kms:Decrypt",
        "kms:DescribeKey",
        "kms:GenerateDataKey",
      ]),
      {
        name: "Companions",
        actions: ["bedrock-agentcore:CreateTokenVault", "bedrock-agentcore:SynchronizeGatewayTargets"],
        reason: "The first credential provider makes the token vault, and a target's tools are read when it is written",
      },
    ],
    leftOut:
      "An APIKeyCredentialProvider needs secretsmanager:CreateSecret, PutSecretValue and DeleteSecret on the secrets named bedrock-agentcore-identity!*. A GatewayTarget with a private endpoint needs permissions for EC2 and VPC Lattice.",
  },
});

export const TOKEN = { token: "clientToken" };

export const STATES = {
  at: "status" as const,
  ready: ["READY", "ACTIVE"],
  failed: [
    "FAILED",
    "CREATE_FAILED",
    "UPDATE_FAILED",
    "DELETE_FAILED",
    "UPDATE_UNSUCCESSFUL",
    "SYNCHRONIZE_UNSUCCESSFUL",
  ],
  deleting: ["DELETING"],
};

/** A browser or a code interpreter is still shown after its deletion. */
export const TOOL_STATES = { ...STATES, reason: "failureReason" as const, gone: ["DELETED"] };

/** The endpoint that AgentCore makes and deletes with a runtime or a harness. */
export const DEFAULT_ENDPOINT = { "Bedrock AgentCore": /^DEFAULT$/ };

interface Stateful {
  status?: string;
  failureReason?: string;
  statusReasons?: string[];
}

export function stateOf({
  status = "",
  failureReason,
  statusReasons,
}: Stateful): Pick<ObservedState, "state" | "note"> {
  const state = (["ready", "failed", "deleting"] as const).find((each) => STATES[each].includes(status)) ?? "busy";
  if (state === "ready") return { state };
  return { state, note: failureReason || statusReasons?.join(" ") || `The status is ${status}` };
}

export function arnIn(aws: Aws<unknown>, resource: string): string {
  return formatArn({ ...aws, service: "bedrock-agentcore", resource });
}
