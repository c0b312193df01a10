apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: ParameterGroup
metadata: { name: evicting }
spec:
  name: $(name)
  family: memorydb_redis7
  description: Evicts any key
  parameterNameValues:
    - { parameterName: maxmemory-policy, parameterValue: allkeys-lru }
    - { parameterName: timeout, parameterValue: "60" }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    parameterNameValues:
      to: [{ parameterName: tcp-keepalive, parameterValue: "30" }, { parameterName: timeout, parameterValue: "90" }]
---
withoutUid: No read shows an id or a creation time
harmlessResets: [parameterNameValues]
