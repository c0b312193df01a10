apiVersion: s3files.services.k8s.aws/v1alpha1
kind: FileSystem
metadata: { name: files }
spec: { bucket: "arn:aws:s3:::reports", roleARN: "arn:aws:iam::123456789012:role/files" }
---
apiVersion: s3files.services.k8s.aws/v1alpha1
kind: AccessPoint
metadata: { name: app }
spec:
  fileSystemRef: { from: { name: files } }
  posixUser: { uid: 1000, gid: 1000, secondaryGIDs: [1001, 1002] }
  rootDirectory: { path: /$(name), creationPermissions: { ownerUID: 1000, ownerGID: 1000, permissions: "755" } }
test:
  fill: {}
