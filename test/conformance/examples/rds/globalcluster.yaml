apiVersion: rds.services.k8s.aws/v1alpha1
kind: GlobalCluster
metadata: { name: empty }
spec:
  globalClusterIdentifier: $(name)
  databaseName: orders
  deletionProtection: false
  engine: aurora-postgresql
  engineVersion: "16.6"
  storageEncrypted: true
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits: { engineVersion: { to: "17.5", oneWay: true } }
---
excused:
  A case has it, since a member blocks the deletion: [spec.sourceDBClusterIdentifier, status.globalClusterMembers]
  It needs a cluster in another region, and the lab has one region: [status.failoverState]
