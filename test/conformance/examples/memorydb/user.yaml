apiVersion: v1
kind: Secret
metadata: { name: $(name) }
stringData: { first: the-first-long-password, second: the-second-long-password }
---
apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: User
metadata: { name: application }
spec:
  name: $(name)
  accessString: on ~app:* &* -@all +@read
  authenticationMode: { type_: password, passwords: [{ name: $(name), key: first }] }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    accessString: { to: on ~* &* +@all }
    authenticationMode.passwords:
      { to: [{ name: $(name), key: first }, { name: $(name), key: second }], removed: $(left) }
---
apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: User
metadata: { name: iam }
spec:
  name: $(name)
  accessString: on ~* +@all
  authenticationMode: { type_: iam }
test:
  edits:
    authenticationMode.type_:
      to: password
      also: { authenticationMode.passwords: [{ name: $(name), key: first }] }
      removed: $(required)
---
withoutUid: No read shows an id or a creation time
