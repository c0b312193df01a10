apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: SubnetGroup
metadata: { name: private }
spec:
  name: $(name)
  description: Private subnets
  subnetIDs: [subnet-22222222, subnet-11111111]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits: { subnetIDs: { removed: $(required) } }
---
withoutUid: No read shows an id or a creation time
harmlessResets: [subnetIDs]
