apiVersion: v1
kind: Secret
metadata: { name: $(name) }
stringData: { first: the-first-long-password, second: the-second-long-password }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: User
metadata: { name: application }
spec:
  userID: $(name)
  userName: application
  engine: redis
  accessString: on ~app:* -@all +@read
  noPasswordRequired: false
  passwords: [{ name: $(name), key: first }]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    accessString: { to: on ~* +@all }
    engine: { to: valkey }
    passwords: { to: [{ name: $(name), key: first }, { name: $(name), key: second }], removed: $(left) }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: User
metadata: { name: by-mode }
spec:
  userID: $(name)
  userName: $(name)
  engine: valkey
  accessString: on ~* +@all
  authenticationMode: { type: password, passwords: [{ name: $(name), key: first }] }
test:
  edits:
    authenticationMode.passwords: { to: [{ name: $(name), key: second }], removed: $(left) }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: User
metadata: { name: iam }
spec:
  userID: $(name)
  userName: $(name)
  engine: valkey
  accessString: on ~* +@all
  authenticationMode: { type: iam }
test:
  edits:
    authenticationMode.type:
      to: password
      also: { authenticationMode.passwords: [{ name: $(name), key: first }] }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: User
metadata: { name: open }
spec:
  userID: $(name)
  userName: default
  engine: redis
  accessString: off ~* -@all
  noPasswordRequired: true
test:
  edits: { noPasswordRequired: { to: false, also: { passwords: [{ name: $(name), key: first }] } } }
---
excused:
  The user is in no group: [status.userGroupIDs]
withoutUid: No read shows an id or a creation time
