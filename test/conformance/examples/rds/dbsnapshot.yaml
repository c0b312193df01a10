apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBInstance
metadata: { name: database }
spec:
  dbInstanceIdentifier: of-$(name)
  dbInstanceClass: db.t4g.micro
  allocatedStorage: 20
  engine: postgres
  masterUsername: root
  manageMasterUserPassword: true
  storageEncrypted: true
---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBSnapshot
metadata: { name: manual }
spec:
  dbSnapshotIdentifier: $(name)
  dbInstanceIdentifierRef: { from: { name: database } }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
---
withoutUid: A snapshot has no id, and the reply to its create has no time yet
excused:
  The emulator does not show it:
    - status.availabilityZone
    - status.iops
    - status.licenseModel
    - status.percentProgress
    - status.processorFeatures
    - status.snapshotDatabaseTime
    - status.snapshotTarget
    - status.sourceDBSnapshotIdentifier
    - status.sourceRegion
    - status.storageThroughput
    - status.storageType
    - status.tdeCredentialARN
    - status.timezone
    - status.vpcID
