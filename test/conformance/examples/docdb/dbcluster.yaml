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
apiVersion: documentdb.services.k8s.aws/v1alpha1
kind: DBCluster
metadata: { name: provisioned }
spec:
  availabilityZones: [us-west-2a, us-west-2b, us-west-2c]
  backupRetentionPeriod: 7
  dbClusterIdentifier: $(name)
  dbClusterParameterGroupName: first
  dbSubnetGroupName: first
  deletionProtection: false
  destinationRegion: us-west-2
  enableCloudwatchLogsExports: [audit, profiler]
  engine: docdb
  engineVersion: 4.0.0
  kmsKeyID: arn:aws:kms:us-west-2:123456789012:key/first
  masterUsername: root
  masterUserPassword: { name: $(name), key: first }
  networkType: DUAL
  port: 27018
  preferredBackupWindow: 01:00-02:00
  preferredMaintenanceWindow: mon:03:00-mon:04:00
  serverlessV2ScalingConfiguration: { minCapacity: 0.5, maxCapacity: 2.5 }
  storageEncrypted: true
  storageType: iopt1
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
  vpcSecurityGroupIDs: [sg-11111111]
test:
  edits:
    port:
      also:
        backupRetentionPeriod: 14
        dbClusterParameterGroupName: second
        preferredBackupWindow: 05:00-06:00
        preferredMaintenanceWindow: tue:03:00-tue:04:00
        serverlessV2ScalingConfiguration.maxCapacity: 4
        serverlessV2ScalingConfiguration.minCapacity: 1
        storageType: standard
    engineVersion: { to: 5.0.0, also: { masterUserPassword: { name: $(name), key: second } }, oneWay: true }
    vpcSecurityGroupIDs: { to: [sg-22222222], removed: $(left) }
  immutable: { availabilityZones: [us-west-2d], engine: neptune }
---
apiVersion: documentdb.services.k8s.aws/v1alpha1
kind: DBCluster
metadata: { name: managed-password }
spec:
  dbClusterIdentifier: $(name)
  engine: docdb
  manageMasterUserPassword: true
  masterUsername: root
  masterUserSecretKMSKeyRef: { from: { name: key } }
---
excused:
  A case has it, since it rules out what the variants set: [spec.manageMasterUserPassword, spec.snapshotIdentifier]
  DocumentDB takes it once: [spec.masterUserSecretKMSKeyID]
  It needs a cluster in another region, and the lab has one region:
    - spec.globalClusterIdentifier
    - spec.preSignedURL
    - spec.sourceRegion
    - status.readReplicaIdentifiers
    - status.replicationSourceIdentifier
  It comes of calls that the kind does not make: [status.associatedRoles, status.cloneGroupID, status.dbClusterMembers]
  The emulator does not show it: [status.iOOptimizedNextAllowedModificationTime, status.percentProgress]
harmlessResets: [enableCloudwatchLogsExports, networkType, vpcSecurityGroupIDs]
