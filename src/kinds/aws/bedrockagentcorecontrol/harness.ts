import type {
  CreateHarnessRequest,
  Harness,
  HarnessTool,
  UpdateHarnessRequest,
} from "@aws-sdk/client-bedrock-agentcore-control";
import { filterEntries, type Json, nameMatching, uses } from "moorline";
import { agentcore, stateOf, TOKEN } from "./service.ts";
import { overLive, sessionStorageIn } from "./updates.ts";

const RUNTIME = "environment.agentCoreRuntimeEnvironment";

/** AWS keeps these numbers in single precision. */
const FLOAT = { normalize: (value: Json) => Math.fround(Number(value)) };
const SAMPLING = { members: { temperature: FLOAT, topP: FLOAT } };

export default agentcore.resource<CreateHarnessRequest, Harness, "harnessId">("Harness", {
  description: "An AgentCore harness: an agent that AWS runs from a model, a prompt and tools.",
  id: { assigned: "harnessId", scan: {} },
  // Unless told otherwise, a harness has a memory of its own.
  lasting: true,
  fields: {
    allowedTools: { default: ["*"], protects: true },
    environmentVariables: { sensitive: true },
    systemPrompt: { unordered: false, protects: true },
    "model.bedrockModelConfig": SAMPLING,
    "model.geminiModelConfig": SAMPLING,
    "model.liteLlmModelConfig": SAMPLING,
    "model.openAiModelConfig": SAMPLING,
    "memory.agentCoreMemoryConfiguration.arn": {
      dependsOn: uses("bedrockagentcorecontrol", "Memory", nameMatching(/^memory\/(.+)$/)),
    },
    "memory.agentCoreMemoryConfiguration.retrievalConfig.relevanceScore": FLOAT,
    "memory.managedMemoryConfiguration.strategies": { unordered: true },
    "truncation.config.summarization.summaryRatio": FLOAT,
    "environment.agentCoreRuntimeEnvironment.networkConfiguration.networkModeConfig": {
      members: {
        securityGroups: { unordered: true },
        subnets: { unordered: true },
      },
    },
  },
  statusCopies: {
    agentRuntimeArn: { from: `${RUNTIME}.agentRuntimeArn` },
    agentRuntimeId: { from: `${RUNTIME}.agentRuntimeId` },
    agentRuntimeName: { from: `${RUNTIME}.agentRuntimeName` },
  },

  create: {
    op: "createHarness",
    at: "harness",
    ...TOKEN,
    input: ({ tools }) => ({ tools: tools?.map(withInputSchema) }),
  },
  read: {
    op: "getHarness",
    at: "harness",
    arn: "arn",
    state: stateOf,
    map({ environment }) {
      const runtime = environment?.agentCoreRuntimeEnvironment;
      const filesystemConfigurations = sessionStorageIn(runtime?.filesystemConfigurations);
      return {
        spec: { environment: runtime && { agentCoreRuntimeEnvironment: { ...runtime, filesystemConfigurations } } },
      };
    },
  },
  update: [
    {
      fields: "others",
      async write({ client }, id, change) {
        const { harness } = await client.getHarness(id);
        return client.updateHarness({ ...patchOf(overLive(change, harness), change.changed), ...id });
      },
    },
  ],
  delete: { op: "deleteHarness", with: { deleteManagedMemory: false } },
  list: { op: "listHarnesses", at: "harnesses" },
});

/** AWS requires a schema of an inline function, and ACK's CRD has no field for it. */
function withInputSchema(tool: HarnessTool): HarnessTool {
  const inline = tool.config?.inlineFunction;
  if (inline === undefined) return tool;
  return { ...tool, config: { inlineFunction: { ...inline, inputSchema: inline.inputSchema ?? { type: "object" } } } };
}

/** An update keeps what it is not sent. */
function patchOf(wanted: CreateHarnessRequest, changed: Partial<CreateHarnessRequest>): Partial<UpdateHarnessRequest> {
  const sent: Partial<CreateHarnessRequest> = filterEntries({ ...wanted }, (name) => name in changed);
  const { authorizerConfiguration, environmentArtifact, memory, tools, ...plain } = sent;
  return {
    ...plain,
    tools: tools?.map(withInputSchema),
    authorizerConfiguration: authorizerConfiguration && { optionalValue: authorizerConfiguration },
    environmentArtifact: environmentArtifact && { optionalValue: environmentArtifact },
    memory: memory && { optionalValue: memory },
  };
}
