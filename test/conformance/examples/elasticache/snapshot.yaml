apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: ReplicationGroup
metadata: { name: group }
spec: { replicationGroupID: $(name)-group, description: Sessions, cacheNodeType: cache.t4g.small }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: CacheCluster
metadata: { name: cluster }
spec: { cacheClusterID: $(name)-source, engine: redis, cacheNodeType: cache.t4g.small }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: Snapshot
metadata: { name: snapshot }
spec: { snapshotName: $(name)-source, cacheClusterRef: { from: { name: cluster } } }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: Snapshot
metadata: { name: of-group }
spec:
  snapshotName: $(name)
  replicationGroupRef: { from: { name: group } }
  kmsKeyID: arn:aws:kms:us-west-2:123456789012:key/first
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: Snapshot
metadata: { name: of-cluster }
spec: { snapshotName: $(name), cacheClusterRef: { from: { name: cluster } } }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: Snapshot
metadata: { name: copy }
spec: { snapshotName: $(name), sourceSnapshotRef: { from: { name: snapshot } } }
---
excused:
  The emulator has no Outposts: [status.preferredOutpostARN]
  The emulator's snapshots lack it: [status.nodeSnapshots.nodeGroupConfiguration, status.topicARN, status.vpcID]
withoutUid: A snapshot has no id, and only its nodes have times
