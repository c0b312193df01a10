apiVersion: documentdb.services.k8s.aws/v1alpha1
kind: DBCluster
metadata: { name: cluster }
spec:
  {
    dbClusterIdentifier: of-$(name),
    engine: docdb,
    masterUsername: root,
    manageMasterUserPassword: true,
    storageEncrypted: true,
  }
---
apiVersion: documentdb.services.k8s.aws/v1alpha1
kind: DBInstance
metadata: { name: member }
spec:
  autoMinorVersionUpgrade: false
  availabilityZone: us-west-2a
  caCertificateIdentifier: rds-ca-rsa2048-g1
  copyTagsToSnapshot: true
  dbClusterIdentifier: $(cluster.spec.dbClusterIdentifier)
  dbInstanceClass: db.t4g.medium
  dbInstanceIdentifier: $(name)
  engine: docdb
  performanceInsightsEnabled: true
  performanceInsightsKMSKeyID: arn:aws:kms:us-west-2:123456789012:key/insights
  preferredMaintenanceWindow: mon:03:00-mon:04:00
  promotionTier: 2
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    dbInstanceClass: { to: db.r6g.large }
    caCertificateIdentifier: { to: rds-ca-rsa4096-g1 }
    preferredMaintenanceWindow: { to: tue:03:00-tue:04:00 }
  immutable: { engine: neptune }
---
apiVersion: documentdb.services.k8s.aws/v1alpha1
kind: DBInstance
metadata: { name: plain }
spec:
  dbClusterIdentifier: $(cluster.spec.dbClusterIdentifier)
  dbInstanceClass: db.t4g.medium
  dbInstanceIdentifier: $(name)
  engine: docdb
  performanceInsightsEnabled: true
test:
  edits: { performanceInsightsEnabled: {} }
---
excused:
  Only a change that is queued or has failed shows it: [status.pendingModifiedValues, status.statusInfos]
  The emulator does not show it for a cluster's member:
    - status.dbSubnetGroup
    - status.enabledCloudwatchLogsExports
    - status.endpoint.hostedZoneID
    - status.publiclyAccessible
    - status.vpcSecurityGroups
  DocumentDB takes it once: [spec.performanceInsightsKMSKeyID]
harmlessResets: [copyTagsToSnapshot, promotionTier]
