apiVersion: keyspaces.services.k8s.aws/v1alpha1
kind: Keyspace
metadata: { name: replicated }
spec:
  keyspaceName: $(name)
  replicationSpecification: { replicationStrategy: MULTI_REGION, regionList: [us-east-1, us-west-2] }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  immutable: { replicationSpecification: { replicationStrategy: SINGLE_REGION } }
---
withoutUid: No read shows an id or a creation time
