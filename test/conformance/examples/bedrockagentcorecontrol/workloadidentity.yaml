apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: WorkloadIdentity
metadata: { name: agent }
spec:
  name: $(name)
  allowedResourceOauth2ReturnURLs: ["https://example.com/callback"]
test:
  fill: {}
---
harmlessResets: [allowedResourceOauth2ReturnURLs]
