apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: orders }
spec:
  name: $(name)
  description: Orders
  aclName: application
  nodeType: db.r7g.large
  numShards: 2
  numReplicasPerShard: 1
  engineVersion: "7.0"
  autoMinorVersionUpgrade: false
  parameterGroupName: evicting
  subnetGroupName: private
  securityGroupIDs: [sg-11111111, sg-22222222]
  port: 6380
  tlsEnabled: true
  kmsKeyID: arn:aws:kms:us-west-2:123456789012:key/first
  maintenanceWindow: mon:03:00-mon:04:00
  snapshotRetentionLimit: 7
  snapshotWindow: 01:00-02:00
  snapshotName: last-night
  snsTopicARN: arn:aws:sns:us-west-2:123456789012:events
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    engineVersion: { to: "7.1", oneWay: true }
    securityGroupIDs: { removed: $(left) }
---
apiVersion: memorydb.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: from-files }
spec:
  name: $(name)
  aclName: open-access
  nodeType: db.t4g.small
  snapshotARNs: ["arn:aws:s3:::backups/dump.rdb"]
---
withoutUid: No read shows the cluster's id or creation time, and its nodes are replaced
harmlessResets: [description, securityGroupIDs, snsTopicARN]
