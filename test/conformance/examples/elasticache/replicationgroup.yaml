apiVersion: v1
kind: Secret
metadata: { name: $(name) }
stringData: { first: the-first-long-password, second: the-second-long-password }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: vpc }
spec: { cidrBlocks: [10.0.0.0/16] }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: { name: subnet }
spec: { vpcRef: { from: { name: vpc } }, cidrBlock: 10.0.0.0/24, availabilityZone: us-west-2a }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: CacheSubnetGroup
metadata: { name: subnets }
spec:
  cacheSubnetGroupName: $(name)
  cacheSubnetGroupDescription: Private subnets
  subnetRefs: [{ from: { name: subnet } }]
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: CacheParameterGroup
metadata: { name: parameters }
spec: { cacheParameterGroupName: $(name), cacheParameterGroupFamily: redis7, description: Ours }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: UserGroup
metadata: { name: users }
spec: { userGroupID: $(name)-users, engine: redis, userIDs: [default] }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: UserGroup
metadata: { name: other-users }
spec: { userGroupID: $(name)-other-users, engine: redis, userIDs: [default] }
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
kind: ReplicationGroup
metadata: { name: sessions }
spec:
  replicationGroupID: $(name)
  description: Sessions
  atRestEncryptionEnabled: true
  kmsKeyID: arn:aws:kms:us-west-2:123456789012:key/first
  automaticFailoverEnabled: true
  multiAZEnabled: true
  replicasPerNodeGroup: 1
  preferredCacheClusterAZs: [us-west-2a, us-west-2b]
  snapshotRetentionLimit: 0
  cacheNodeType: cache.t4g.small
  cacheParameterGroupRef: { from: { name: parameters } }
  cacheSubnetGroupRef: { from: { name: subnets } }
  engine: redis
  engineVersion: 7.0.7
  ipDiscovery: ipv4
  networkType: dual_stack
  notificationTopicARN: arn:aws:sns:us-west-2:123456789012:events
  port: 6380
  preferredMaintenanceWindow: mon:03:00-mon:04:00
  securityGroupIDs: [sg-11111111, sg-22222222]
  snapshotWindow: 01:00-02:00
  transitEncryptionEnabled: true
  authToken: { name: $(name), key: first }
  logDeliveryConfigurations:
    - logType: slow-log
      logFormat: json
      enabled: true
      destinationType: cloudwatch-logs
      destinationDetails: { cloudWatchLogsDetails: { logGroup: slow } }
    - logType: engine-log
      logFormat: text
      enabled: true
      destinationType: kinesis-firehose
      destinationDetails: { kinesisFirehoseDetails: { deliveryStream: engine } }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    authToken: { to: { name: $(name), key: second } }
    cacheNodeType: { to: cache.t4g.medium }
    engineVersion: { to: 7.1.0, oneWay: true }
    engine: { to: valkey, also: { engineVersion: 8.0.1 }, oneWay: true }
    preferredMaintenanceWindow: { to: "tue:03:00-tue:04:00" }
    securityGroupIDs: { removed: $(left) }
    snapshotWindow: { to: 05:00-06:00 }
    cacheParameterGroupName: { to: default.valkey8 }
    multiAZEnabled: {}
    automaticFailoverEnabled: {}
    replicasPerNodeGroup: { to: 0 }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: ReplicationGroup
metadata: { name: sharded }
spec:
  replicationGroupID: $(name)
  description: Sharded
  cacheNodeType: cache.r6gd.xlarge
  dataTieringEnabled: true
  durability: async
  numNodeGroups: 2
  snapshotARNs: ["arn:aws:s3:::backups/dump.rdb"]
  transitEncryptionEnabled: true
  userGroupRefs: [{ from: { name: users } }]
test:
  edits:
    durability: { to: sync }
    userGroupIDs: { to: [$(other-users.spec.userGroupID)] }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: ReplicationGroup
metadata: { name: restored }
spec:
  replicationGroupID: $(name)
  description: Restored
  snapshotRef: { from: { name: snapshot } }
  cacheSecurityGroupNames: [first, second]
  transitEncryptionEnabled: true
  nodeGroupConfiguration:
    - {
        nodeGroupID: "0001",
        slots: 0-999,
        replicaCount: 1,
        primaryAvailabilityZone: us-west-2a,
        replicaAvailabilityZones: [us-west-2b],
      }
    - { nodeGroupID: "0002", slots: 1000-16383, replicaCount: 0, primaryAvailabilityZone: us-west-2b }
test:
  edits:
    transitEncryptionEnabled: {}
    nodeGroupConfiguration:
      to: [{ nodeGroupID: "0001", replicaCount: 0 }, { nodeGroupID: "0002", replicaCount: 1 }]
      removed: $(left)
---
excused:
  The emulator has no Outposts:
    - spec.nodeGroupConfiguration.primaryOutpostARN
    - spec.nodeGroupConfiguration.replicaOutpostARNs
    - status.memberClustersOutpostARNs
    - status.nodeGroups.nodeGroupMembers.preferredOutpostARN
  A case promotes a replica, whose name only the created group has: [spec.primaryClusterID]
  The emulator applies a change at once: [status.pendingModifiedValues]
  The emulator has no global datastores: [status.globalReplicationGroupInfo]
  No delivery fails: [status.logDeliveryConfigurations.message]
extended: [nodeGroupConfiguration]
harmlessResets:
  [cacheSecurityGroupNames, logDeliveryConfigurations, nodeGroupConfiguration, notificationTopicARN, securityGroupIDs]
