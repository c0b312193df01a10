apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: AgentRuntime
metadata: { name: runtime }
spec:
  agentRuntimeName: $(name)
  roleARN: "arn:aws:iam::123456789012:role/agent"
  agentRuntimeArtifact:
    { containerConfiguration: { containerURI: "123456789012.dkr.ecr.us-east-1.amazonaws.com/agent:1" } }
  networkConfiguration: { networkMode: PUBLIC }
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: AgentRuntimeEndpoint
metadata: { name: live }
spec:
  name: $(name)
  agentRuntimeID: $(runtime.status.agentRuntimeID)
  agentRuntimeVersion: "1"
test:
  fill: {}
