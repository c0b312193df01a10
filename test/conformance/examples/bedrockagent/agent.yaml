apiVersion: bedrockagent.services.k8s.aws/v1alpha1
kind: Agent
metadata: { name: support }
spec:
  agentName: $(name)
  agentResourceRoleARN: "arn:aws:iam::123456789012:role/agent"
  foundationModel: amazon.nova-pro-v1
  instruction: Answer the questions of customers about their orders.
  promptOverrideConfiguration: { promptConfigurations: [{ promptType: ORCHESTRATION, promptCreationMode: OVERRIDDEN }] }
test:
  fill: {}
---
excused:
  The API has one type of memory: [spec.memoryConfiguration.enabledMemoryTypes]
harmlessResets: [description, promptOverrideConfiguration.promptConfigurations]
