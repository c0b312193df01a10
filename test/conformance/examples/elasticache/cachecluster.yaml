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
kind: ReplicationGroup
metadata: { name: group }
spec: { replicationGroupID: $(name)-group, description: Sessions, cacheNodeType: cache.t4g.small }
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: CacheCluster
metadata: { name: redis }
spec:
  cacheClusterID: $(name)
  autoMinorVersionUpgrade: false
  preferredAvailabilityZone: us-west-2b
  snapshotARNs: ["arn:aws:s3:::backups/dump.rdb"]
  snapshotRetentionLimit: 3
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
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: CacheCluster
metadata: { name: memcached }
spec:
  cacheClusterID: $(name)
  engine: memcached
  cacheNodeType: cache.t4g.small
  numCacheNodes: 2
  azMode: cross-az
  preferredAvailabilityZones: [us-west-2a, us-west-2b]
  cacheSecurityGroupNames: [first, second]
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: CacheCluster
metadata: { name: replica }
spec: { cacheClusterID: $(name), replicationGroupRef: { from: { name: group } } }
---
excused:
  The emulator has no Outposts:
    [spec.outpostMode, spec.preferredOutpostARN, spec.preferredOutpostARNs, status.cacheNodes.customerOutpostARN]
  A replication group's example restores a snapshot: [spec.snapshotName]
  The emulator applies a change at once: [status.pendingModifiedValues, status.cacheParameterGroup.cacheNodeIDsToReboot]
  The emulator shows no node's source: [status.cacheNodes.sourceCacheNodeID]
harmlessResets: [cacheSecurityGroupNames, logDeliveryConfigurations, notificationTopicARN, securityGroupIDs]
