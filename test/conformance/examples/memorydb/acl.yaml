apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: ACL
metadata: { name: application }
spec:
  name: $(name)
  userNames: [reader, writer]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits: { userNames: { to: [admin, reader] } }
---
withoutUid: No read shows an id or a creation time
harmlessResets: [userNames]
