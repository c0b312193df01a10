apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: PolicyEngine
metadata: { name: tools }
spec:
  name: $(name)
test:
  fill: {}
---
harmlessResets: [description]
