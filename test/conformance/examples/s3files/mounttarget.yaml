apiVersion: s3files.services.k8s.aws/v1alpha1
kind: FileSystem
metadata: { name: files }
spec: { bucket: "arn:aws:s3:::reports", roleARN: "arn:aws:iam::123456789012:role/files" }
---
apiVersion: s3files.services.k8s.aws/v1alpha1
kind: MountTarget
metadata: { name: zone-a }
spec:
  fileSystemRef: { from: { name: files } }
  subnetID: subnet-$(name)
  ipAddressType: DUAL_STACK
  ipv4Address: 10.0.1.20
  ipv6Address: 2001:db8::20
  securityGroups: [sg-0123456789abcdef0]
test:
  edits: { securityGroups: { removed: $(left) } }
---
withoutUid: Once it is read, the claim has the mount target's own id, which is never reused
harmlessResets: [securityGroups]
