import type { CreateMemoryInput, Memory, UpdateMemoryInput } from "@aws-sdk/client-bedrock-agentcore-control";
import { mapValues } from "../../../src/util/json.ts";
import type { ServiceDescription } from "../description.ts";

const READY = { at: "status", creating: "CREATING", ready: "READY", updating: "UPDATING", deleting: "DELETING" };
const ACTIVE = { ...READY, ready: "ACTIVE" };
const REPLACES = { verb: "update", replaces: true } as const;

/** An update wraps each member that it can clear. */
const unwrapping = (...names: string[]) => ({
  verb: "update" as const,
  store: (_item: object, input: object) =>
    Object.fromEntries(
      Object.entries(input)
        .filter(([name]) => names.includes(name))
        .map(([name, value]) => [name, value.optionalValue]),
    ),
});

const TYPES: Record<string, string> = {
  semanticMemoryStrategy: "SEMANTIC",
  summaryMemoryStrategy: "SUMMARIZATION",
  userPreferenceMemoryStrategy: "USER_PREFERENCE",
  episodicMemoryStrategy: "EPISODIC",
  customMemoryStrategy: "CUSTOM",
};

function configurationOf(custom: object): object {
  const [[type, steps]] = Object.entries(custom) as [[string, Record<string, object>]];
  if (type === "selfManagedConfiguration") return custom;
  return mapValues(steps, (override, step) => {
    const word = step.charAt(0).toUpperCase() + step.slice(1);
    return { [`custom${word}Configuration`]: { [`${type.slice(0, -"Override".length)}${word}Override`]: override } };
  });
}

function strategiesOf(inputs: object[] = []): object[] {
  return inputs.flatMap(Object.entries).map(([member, { configuration, reflectionConfiguration, ...plain }]) => ({
    namespaces: plain.namespaceTemplates ?? ["/strategies/{memoryStrategyId}/actors/{actorId}/"],
    ...plain,
    strategyId: `${plain.name}-0123456789`,
    type: TYPES[member],
    configuration: configuration
      ? configurationOf(configuration)
      : reflectionConfiguration && { reflection: { episodicReflectionConfiguration: reflectionConfiguration } },
  }));
}

function modifyStrategies({ strategies = [] }: Memory, { memoryStrategies: changes = {} }: UpdateMemoryInput): object {
  const kept = strategies.filter(
    ({ strategyId }) => !changes.deleteMemoryStrategies?.some((each) => each.memoryStrategyId === strategyId),
  );
  const modified = kept.map((strategy) => {
    const change = changes.modifyMemoryStrategies?.find((each) => each.memoryStrategyId === strategy.strategyId);
    return { ...strategy, ...change };
  });
  return { strategies: [...modified, ...strategiesOf(changes.addMemoryStrategies)] };
}

export default {
  resources: {
    AgentRuntime: {
      key: ["agentRuntimeId"],
      unique: ["agentRuntimeName"],
      generated: {
        agentRuntimeId: "{agentRuntimeName}-{id}",
        agentRuntimeArn: "arn:runtime/{agentRuntimeId}",
        createdAt: "{now}",
      },
      defaults: {
        agentRuntimeVersion: "1",
        lifecycleConfiguration: { idleRuntimeSessionTimeout: 900, maxLifetime: 28_800 },
      },
      states: READY,
      operations: { UpdateAgentRuntime: REPLACES },
    },
    AgentRuntimeEndpoint: {
      key: ["agentRuntimeId", "name"],
      generated: {
        agentRuntimeEndpointArn: "arn:runtime/{agentRuntimeId}/runtime-endpoint/{name}",
        createdAt: "{now}",
      },
      aliases: { endpointName: "name", agentRuntimeVersion: "liveVersion" },
      defaults: { liveVersion: "1" },
      states: READY,
    },
    ApiKeyCredentialProvider: {
      key: ["name"],
      generated: {
        credentialProviderArn: "arn:token-vault/default/apikeycredentialprovider/{name}",
        createdTime: "{now}",
      },
    },
    Browser: {
      key: ["browserId"],
      unique: ["name"],
      generated: { browserId: "{name}-{id}", browserArn: "arn:browser-custom/{browserId}", createdAt: "{now}" },
      states: { ...READY, deleted: "DELETED" },
    },
    BrowserProfile: {
      key: ["profileId"],
      unique: ["name"],
      generated: { profileId: "{name}-{id}", profileArn: "arn:browser-profile/{profileId}", createdAt: "{now}" },
      states: { at: "status", ready: "READY", deleting: "DELETING", deleted: "DELETED" },
    },
    CodeInterpreter: {
      key: ["codeInterpreterId"],
      unique: ["name"],
      generated: {
        codeInterpreterId: "{name}-{id}",
        codeInterpreterArn: "arn:code-interpreter-custom/{codeInterpreterId}",
        createdAt: "{now}",
      },
      states: { ...READY, deleted: "DELETED" },
    },
    Gateway: {
      key: ["gatewayId"],
      unique: ["name"],
      generated: { gatewayId: "{name}-{id}", gatewayArn: "arn:gateway/{gatewayId}", createdAt: "{now}" },
      aliases: { gatewayIdentifier: "gatewayId" },
      states: READY,
      operations: { UpdateGateway: REPLACES },
    },
    GatewayTarget: {
      key: ["gatewayIdentifier", "targetId"],
      unique: ["name"],
      generated: { targetId: "{id}", createdAt: "{now}" },
      states: READY,
      operations: { UpdateGatewayTarget: REPLACES },
    },
    Harness: {
      key: ["harnessId"],
      unique: ["harnessName"],
      generated: { harnessId: "{harnessName}-{id}", arn: "arn:harness/{harnessId}", createdAt: "{now}" },
      defaults: { harnessVersion: "1", allowedTools: ["*"] },
      states: READY,
      operations: { UpdateHarness: unwrapping("authorizerConfiguration", "environmentArtifact", "memory") },
    },
    HarnessEndpoint: {
      key: ["harnessId", "endpointName"],
      generated: { arn: "arn:harness/{harnessId}/harness-endpoint/{endpointName}", createdAt: "{now}" },
      defaults: { targetVersion: "1" },
      states: READY,
      show: ({ targetVersion }: { targetVersion: string }) => ({
        liveVersion: targetVersion,
        targetVersion: undefined,
      }),
    },
    Memory: {
      key: ["id"],
      unique: ["name"],
      generated: { id: "{name}-{id}", arn: "arn:memory/{name}-{id}", createdAt: "{now}" },
      aliases: { memoryId: "id" },
      states: ACTIVE,
      operations: {
        CreateMemory: {
          verb: "create",
          store: (_item: Memory, input: CreateMemoryInput) => ({ strategies: strategiesOf(input.memoryStrategies) }),
        },
        UpdateMemory: { verb: "update", store: modifyStrategies },
      },
    },
    Policy: {
      key: ["policyEngineId", "policyId"],
      unique: ["name"],
      generated: {
        policyId: "{name}-{id}",
        policyArn: "arn:policy-engine/{policyEngineId}/policy/{policyId}",
        createdAt: "{now}",
      },
      defaults: { enforcementMode: "ACTIVE" },
      states: ACTIVE,
      operations: { UpdatePolicy: unwrapping("description") },
    },
    PolicyEngine: {
      key: ["policyEngineId"],
      unique: ["name"],
      generated: {
        policyEngineId: "{name}-{id}",
        policyEngineArn: "arn:policy-engine/{policyEngineId}",
        createdAt: "{now}",
      },
      states: ACTIVE,
      operations: { UpdatePolicyEngine: unwrapping("description") },
    },
    WorkloadIdentity: {
      key: ["name"],
      generated: {
        workloadIdentityArn: "arn:workload-identity-directory/default/workload-identity/{name}",
        createdTime: "{now}",
      },
      operations: { UpdateWorkloadIdentity: REPLACES },
    },
  },
} satisfies ServiceDescription;
