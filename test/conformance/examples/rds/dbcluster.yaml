apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata: { name: key }
spec: {}
---
apiVersion: v1
kind: Secret
metadata: { name: $(name) }
stringData: { first: first-password, second: second-password }
---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBCluster
metadata: { name: aurora }
spec:
  autoMinorVersionUpgrade: false
  availabilityZones: [us-west-2a, us-west-2b, us-west-2c]
  backtrackWindow: 3600
  backupRetentionPeriod: 7
  characterSetName: utf8
  copyTagsToSnapshot: true
  databaseName: orders
  dbClusterIdentifier: $(name)
  dbClusterParameterGroupName: first
  dbSubnetGroupName: first
  deletionProtection: false
  destinationRegion: us-west-2
  domain: d-1111111111
  domainIAMRoleName: first
  enableCloudwatchLogsExports: [audit, error]
  enableGlobalWriteForwarding: false
  enableHTTPEndpoint: true
  enableIAMDatabaseAuthentication: true
  engine: aurora-mysql
  engineVersion: 8.0.mysql_aurora.3.08.0
  kmsKeyID: arn:aws:kms:us-west-2:123456789012:key/first
  masterUsername: root
  masterUserPassword: { name: $(name), key: first }
  networkType: DUAL
  port: 3307
  preferredBackupWindow: 01:00-02:00
  preferredMaintenanceWindow: mon:03:00-mon:04:00
  serverlessV2ScalingConfiguration: { minCapacity: 0, maxCapacity: 2.5, secondsUntilAutoPause: 600 }
  storageEncrypted: true
  storageType: aurora-iopt1
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
  vpcSecurityGroupIDs: [sg-11111111]
test:
  edits:
    dbSubnetGroupName: { to: second }
    backupRetentionPeriod:
      to: 14
      also:
        autoMinorVersionUpgrade: true
        copyTagsToSnapshot: false
        dbClusterParameterGroupName: second
        deletionProtection: true
        enableGlobalWriteForwarding: true
        enableHTTPEndpoint: false
        enableIAMDatabaseAuthentication: false
        networkType: IPV4
        port: 3308
        preferredBackupWindow: 05:00-06:00
        preferredMaintenanceWindow: tue:03:00-tue:04:00
        serverlessV2ScalingConfiguration.maxCapacity: 4
        serverlessV2ScalingConfiguration.secondsUntilAutoPause: 900
        storageType: aurora
    backtrackWindow: { to: 7200 }
    domain: { to: d-2222222222, also: { domainIAMRoleName: second }, removedWith: [domainIAMRoleName] }
    enableCloudwatchLogsExports: { to: [error, slowquery] }
    engineVersion:
      to: 8.0.mysql_aurora.3.10.0
      also: { masterUserPassword: { name: $(name), key: second } }
      oneWay: true
    vpcSecurityGroupIDs: { to: [sg-22222222, sg-33333333], removed: $(left) }
  immutable:
    availabilityZones: [us-west-2d]
    engine: aurora-postgresql
    kmsKeyID: arn:aws:kms:us-west-2:123456789012:key/second
---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBCluster
metadata: { name: multi-az }
spec:
  allocatedStorage: 100
  databaseInsightsMode: standard
  dbClusterIdentifier: $(name)
  dbClusterInstanceClass: db.m6gd.large
  enablePerformanceInsights: true
  engine: postgres
  iops: 1000
  manageMasterUserPassword: true
  masterUsername: root
  masterUserSecretKMSKeyRef: { from: { name: key } }
  monitoringInterval: 60
  monitoringRoleARN: arn:aws:iam::123456789012:role/first
  performanceInsightsKMSKeyID: arn:aws:kms:us-west-2:123456789012:key/insights
  performanceInsightsRetentionPeriod: 7
  publiclyAccessible: true
  storageType: io1
test:
  edits:
    allocatedStorage: { to: 200, also: { iops: 3000 }, oneWay: true }
    monitoringInterval:
      to: 30
      also: { dbClusterInstanceClass: db.m6gd.xlarge, monitoringRoleARN: arn:aws:iam::123456789012:role/second }
      removedWith: [monitoringRoleARN]
    databaseInsightsMode: { also: { performanceInsightsRetentionPeriod: 465 } }
---
excused:
  A case has it, since it rules out what the variants set:
    - spec.engineMode
    - spec.scalingConfiguration
    - spec.serverlessV2ScalingConfiguration.minCapacity
    - spec.manageMasterUserPassword
    - spec.restoreToTime
    - spec.restoreType
    - spec.snapshotIdentifier
    - spec.sourceDBClusterIdentifier
    - spec.useLatestRestorableTime
  A case has it, since only an administrator brings it about: [status.dbClusterMembers, status.pendingModifiedValues]
  RDS takes it once: [spec.masterUserSecretKMSKeyID, spec.performanceInsightsKMSKeyID]
  The variant's other settings need it on: [spec.enablePerformanceInsights]
  RDS has no use for it on a cluster: [spec.dbSystemID, spec.optionGroupName]
  It needs a cluster in another region, and the lab has one region:
    - spec.globalClusterIdentifier
    - spec.preSignedURL
    - spec.replicationSourceIdentifier
    - spec.sourceRegion
    - status.globalWriteForwardingStatus
    - status.readReplicaIdentifiers
  It comes of calls that the kind does not make:
    - status.activityStreamKinesisStreamName
    - status.activityStreamKMSKeyID
    - status.activityStreamMode
    - status.activityStreamStatus
    - status.associatedRoles
    - status.automaticRestartTime
    - status.customEndpoints
  The emulator does not show it:
    - status.backtrackConsumedChangeRecords
    - status.capacity
    - status.cloneGroupID
    - status.dbClusterOptionGroupMemberships
    - status.domainMemberships.fQDN
    - status.earliestBacktrackTime
    - status.percentProgress
writeOnly: [destinationRegion, masterUserPassword]
harmlessResets:
  [
    autoMinorVersionUpgrade,
    copyTagsToSnapshot,
    databaseInsightsMode,
    domain,
    enableCloudwatchLogsExports,
    enableGlobalWriteForwarding,
    enableHTTPEndpoint,
    enableIAMDatabaseAuthentication,
    monitoringInterval,
    networkType,
    vpcSecurityGroupIDs,
  ]
givenWholeSpec: [CreateDBCluster, ModifyDBCluster, RestoreDBClusterFromSnapshot, RestoreDBClusterToPointInTime]
