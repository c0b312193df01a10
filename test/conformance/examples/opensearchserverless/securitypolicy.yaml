apiVersion: opensearchserverless.services.k8s.aws/v1alpha1
kind: SecurityPolicy
metadata: { name: network }
spec:
  name: $(name)
  type: network
  description: Private
  policy: '[{"Rules":[{"ResourceType":"collection","Resource":["collection/products"]}],"SourceVPCEs":["vpce-1"]}]'
test:
  edits:
    policy:
      { to: '[{"Rules":[{"ResourceType":"collection","Resource":["collection/products"]}],"AllowFromPublic":true}]' }
---
withoutParent: A policy belongs to no collection, and matches collections by name
