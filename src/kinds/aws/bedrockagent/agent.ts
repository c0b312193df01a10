import type {
  Agent,
  CreateAgentRequest,
  PromptOverrideConfiguration,
  UpdateAgentRequest,
} from "@aws-sdk/client-bedrock-agent";
import {
  asJsonObject,
  asList,
  isEmpty,
  isJsonObject,
  type Json,
  type ObservedState,
  STORES_WITH_KEY,
  sameJson,
  Terminal,
  unless,
  writeResult,
} from "moorline";
import { bedrockagent } from "./service.ts";

export default bedrockagent.resource<CreateAgentRequest, Agent, "agentId">("Agent", {
  description: "The working draft of an Amazon Bedrock agent.",
  id: { assigned: "agentId", recovery: "token", scan: {} },
  // Its versions, action groups and memory go with it.
  lasting: true,
  fields: {
    description: { whenOmitted: "clear" },
    customerEncryptionKeyArn: { dependsOn: STORES_WITH_KEY },
    "memoryConfiguration.enabledMemoryTypes": { protects: true },
    "promptOverrideConfiguration.promptConfigurations": { satisfiedBy: hasPrompts, mayBecome: hasPrompts },
  },

  async create({ client }, spec, { tags, token }) {
    const { agent } = await client.createAgent({ ...spec, tags, clientToken: token });
    const agentId = String(agent?.agentId);
    return writeResult({ id: { agentId }, operation: { task: agentId } });
  },
  read: {
    op: "getAgent",
    at: "agent",
    arn: "agentArn",
    state: stateOf,
    map: ({ promptOverrideConfiguration: prompts }) => ({
      spec: {
        promptOverrideConfiguration: prompts && {
          ...prompts,
          promptConfigurations: prompts.promptConfigurations?.filter(isOverridden),
        },
      },
    }),
  },
  update: [
    {
      fields: "others",
      async write({ client }, id, { whole }) {
        const { agent } = await client.getAgent(id);
        await client.updateAgent({ ...requestOf(whole, agent), ...id });
        return writeResult({ operation: { task: id.agentId } });
      },
    },
    // An edit outside the cluster, as of an action group, also leaves the agent unprepared.
    {
      fields: [],
      repairs: ({ agentStatus }) => agentStatus === "NOT_PREPARED",
      write: ({ client }, id) => client.prepareAgent(id),
    },
  ],
  delete: "deleteAgent",
  list: { op: "listAgents", at: "agentSummaries" },

  // A create or an update takes effect only once the agent is prepared, which AWS accepts when that write has ended.
  async isRunning({ client }, { task: agentId }) {
    const agent = (await unless(["ResourceNotFoundException"], client.getAgent({ agentId })))?.agent;
    if (agent?.agentStatus === "NOT_PREPARED" && isComplete(agent)) await client.prepareAgent({ agentId });
    return agent?.agentStatus === "CREATING" || agent?.agentStatus === "UPDATING";
  },
  pollWrites: true,
});

function isComplete({ foundationModel, instruction, customOrchestration }: Agent): boolean {
  return Boolean(foundationModel && (instruction || customOrchestration));
}

function stateOf(agent: Agent): Pick<ObservedState, "state" | "note"> {
  const { agentStatus, failureReasons } = agent;
  const note = failureReasons?.join(" ") || `The agent is ${agentStatus}`;
  if (agentStatus === "PREPARED") return { state: "ready" };
  if (agentStatus === "NOT_PREPARED" && !isComplete(agent))
    return { state: "ready", note: "An agent without a model or an instruction cannot be prepared" };
  if (agentStatus === "NOT_PREPARED" || agentStatus === "FAILED") return { state: "failed", note };
  return { state: agentStatus === "DELETING" ? "deleting" : "busy", note };
}

/** A read also shows AWS's own prompts, which an update refuses to take back. */
function isOverridden({
  promptCreationMode,
  parserMode,
}: {
  promptCreationMode?: unknown;
  parserMode?: unknown;
}): boolean {
  return promptCreationMode === "OVERRIDDEN" || parserMode === "OVERRIDDEN";
}

function hasPrompts(declared: Json, observed: Json): boolean {
  const [wanted, live] = [asList(declared).map(asJsonObject).filter(isOverridden), asList(observed)];
  return wanted.length === live.length && wanted.every((prompt) => live.some((each) => covers(prompt, each)));
}

/** AWS fills in what a prompt omits, and keeps numbers in single precision. */
function covers(declared: Json | undefined, live: Json | undefined): boolean {
  if (isJsonObject(declared))
    return Object.entries(declared).every(([name, value]) => covers(value, asJsonObject(live)[name]));
  if (typeof declared === "number") return Math.fround(declared) === Math.fround(Number(live));
  return (isEmpty(declared) && isEmpty(live)) || sameJson(declared, live);
}

function requestOf(whole: CreateAgentRequest, live: Agent | undefined): Omit<UpdateAgentRequest, "agentId"> {
  const { foundationModel, agentResourceRoleArn, memoryConfiguration } = whole;
  if (!foundationModel) throw new Terminal("AWS updates only an agent that has a model. Set spec.foundationModel");
  return {
    ...whole,
    foundationModel,
    agentResourceRoleArn,
    memoryConfiguration: memoryConfiguration?.enabledMemoryTypes?.length ? memoryConfiguration : undefined,
    promptOverrideConfiguration: promptsOf(whole.promptOverrideConfiguration, live?.promptOverrideConfiguration),
  };
}

/** ACK's CRD has no field for a prompt's `additionalModelRequestFields`, so the live ones are kept. */
function promptsOf(
  wanted?: PromptOverrideConfiguration,
  live?: PromptOverrideConfiguration,
): PromptOverrideConfiguration | undefined {
  const promptConfigurations = (wanted?.promptConfigurations ?? []).map((prompt) => {
    const existing = live?.promptConfigurations?.find(
      (each) => each.promptType === prompt.promptType && isOverridden(each),
    );
    return { ...prompt, additionalModelRequestFields: existing?.additionalModelRequestFields };
  });
  return promptConfigurations.length > 0 || wanted?.overrideLambda ? { ...wanted, promptConfigurations } : undefined;
}
