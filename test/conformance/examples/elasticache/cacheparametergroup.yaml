apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: CacheParameterGroup
metadata: { name: evicting }
spec:
  cacheParameterGroupName: $(name)
  cacheParameterGroupFamily: valkey8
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
