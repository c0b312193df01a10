apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: Browser
metadata: { name: private }
spec:
  name: $(name)
  executionRoleARN: "arn:aws:iam::123456789012:role/agent"
  networkConfiguration: { networkMode: VPC }
test:
  fill: {}
  immutable:
    networkConfiguration: { networkMode: PUBLIC }
    browserSigning: { enabled: false }
    recording: { enabled: false }
