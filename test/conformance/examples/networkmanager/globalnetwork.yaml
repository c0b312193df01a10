apiVersion: networkmanager.services.k8s.aws/v1alpha1
kind: GlobalNetwork
metadata: { name: company }
spec: { description: $(name) }
test:
  fill: {}
---
harmlessResets: [description]
