apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: Harness
metadata: { name: harness }
spec:
  harnessName: $(name)
  executionRoleARN: "arn:aws:iam::123456789012:role/agent"
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: HarnessEndpoint
metadata: { name: live }
spec:
  name: $(name)
  harnessRef: { from: { name: harness } }
  targetVersion: "1"
test:
  fill: {}
