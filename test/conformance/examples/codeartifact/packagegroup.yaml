apiVersion: codeartifact.services.k8s.aws/v1alpha1
kind: Domain
metadata: { name: domain }
spec: { name: domain-of-$(name) }
---
apiVersion: codeartifact.services.k8s.aws/v1alpha1
kind: PackageGroup
metadata: { name: scope }
spec:
  domainRef: { from: { name: domain } }
  domainOwner: "123456789012"
  pattern: /npm/$(name)/*
test:
  fill: {}
---
harmlessResets: [contactInfo, description]
