import type { CreateMemoryInput, Memory } from "@aws-sdk/client-bedrock-agentcore-control";
import { agentcore, stateOf, TOKEN } from "./service.ts";
import { changesOf, strategyInputOf, undeclaredStrategies } from "./strategies.ts";

export default agentcore.resource<CreateMemoryInput, Memory, "id">("Memory", {
  description: "An AgentCore memory, which stores agents' conversations and the records extracted from them.",
  id: { assigned: "id", scan: {} },
  address: (_aws, { id }) => ({ memoryId: id }),
  lasting: true,
  fields: {
    memoryStrategies: {
      protects: true,
      protectedItems: undeclaredStrategies,
      loweredBy: "nothing, but delete the strategy in AWS",
    },
  },

  create: { op: "createMemory", at: "memory", ...TOKEN },
  read: {
    op: "getMemory",
    at: "memory",
    arn: "arn",
    state: stateOf,
    map: ({ strategies = [] }) => ({
      spec: { memoryStrategies: strategies.flatMap((each) => strategyInputOf(each) ?? []) },
    }),
  },
  update: [
    {
      fields: "others",
      async write({ client }, { id: memoryId }, { changed, whole }) {
        const { memory } = await client.getMemory({ memoryId });
        return client.updateMemory({
          ...changed,
          memoryId,
          memoryExecutionRoleArn: whole.memoryExecutionRoleArn,
          memoryStrategies: changesOf(changed.memoryStrategies ?? [], memory?.strategies ?? []),
          // An update removes the keys that it omits.
          namespaceKeys: memory?.namespaceKeys?.length ? memory.namespaceKeys : undefined,
        });
      },
    },
  ],
  delete: "deleteMemory",
  list: {
    op: "listMemories",
    at: "memories",
    managedBy: ({ managedByResourceArn }) => managedByResourceArn && "Bedrock AgentCore",
  },
});
