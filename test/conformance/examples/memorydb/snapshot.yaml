apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: Snapshot
metadata: { name: manual }
spec:
  name: $(name)
  clusterName: orders
  kmsKeyID: arn:aws:kms:us-west-2:123456789012:key/first
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
---
apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: Snapshot
metadata: { name: copy }
spec: { name: $(name), sourceSnapshotName: last-night }
---
withoutUid: A snapshot has no id, and only its shards have times
