apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: ServerlessCache
metadata: { name: cache }
spec: { serverlessCacheName: $(name), engine: valkey }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: ServerlessCacheSnapshot
metadata: { name: manual }
spec:
  serverlessCacheSnapshotName: $(name)
  serverlessCacheRef: { from: { name: cache } }
  kmsKeyID: arn:aws:kms:us-west-2:123456789012:key/first
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
