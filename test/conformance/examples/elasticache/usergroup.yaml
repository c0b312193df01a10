apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: User
metadata: { name: first }
spec: { userID: $(name)-first, userName: default, engine: redis, accessString: off -@all, noPasswordRequired: true }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: User
metadata: { name: second }
spec: { userID: $(name)-second, userName: default, engine: redis, accessString: off -@all, noPasswordRequired: true }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: UserGroup
metadata: { name: application }
spec:
  userGroupID: $(name)
  engine: valkey
  userRefs: [{ from: { name: first } }]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    engine: { to: redis }
    userIDs: { to: [$(second.spec.userID)] }
---
excused:
  No cache uses the group: [status.replicationGroups]
  The emulator applies a change at once: [status.pendingChanges]
withoutUid: No read shows an id or a creation time
harmlessResets: [userIDs]
