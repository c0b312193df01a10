apiVersion: opensearchserverless.services.k8s.aws/v1alpha1
kind: Collection
metadata: { name: search }
spec:
  name: $(name)
  description: Products
  standbyReplicas: DISABLED
  type: SEARCH
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
---
harmlessResets: [description]
