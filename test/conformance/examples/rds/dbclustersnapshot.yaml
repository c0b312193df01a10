apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBCluster
metadata: { name: cluster }
spec:
  dbClusterIdentifier: of-$(name)
  engine: aurora-postgresql
  masterUsername: root
  manageMasterUserPassword: true
  storageEncrypted: true
---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBClusterSnapshot
metadata: { name: manual }
spec:
  dbClusterSnapshotIdentifier: $(name)
  dbClusterIdentifierRef: { from: { name: cluster } }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
---
withoutUid: A snapshot has no id, and the reply to its create has no final time
excused:
  The emulator does not show it:
    - status.availabilityZones
    - status.dbSystemID
    - status.engineMode
    - status.iamDatabaseAuthenticationEnabled
    - status.licenseModel
    - status.sourceDBClusterSnapshotARN
    - status.vpcID
