apiVersion: efs.services.k8s.aws/v1alpha1
kind: FileSystem
metadata: { name: files }
spec: { encrypted: true }
---
apiVersion: efs.services.k8s.aws/v1alpha1
kind: AccessPoint
metadata: { name: app }
spec:
  fileSystemRef: { from: { name: files } }
  posixUser: { uid: 1000, gid: 1000, secondaryGIDs: [2000, 3000] }
  rootDirectory: { path: /app, creationInfo: { ownerUID: 1000, ownerGID: 1000, permissions: "0750" } }
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
test:
  immutable: { posixUser: { uid: 1001, gid: 1001 }, rootDirectory: { path: /other } }
