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
kind: DBClusterEndpoint
metadata: { name: static }
spec:
  dbClusterEndpointIdentifier: $(name)
  dbClusterIdentifierRef: { from: { name: cluster } }
  endpointType: READER
  staticMembers: [reports-1, reports-2]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits: { endpointType: { to: ANY } }
---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBClusterEndpoint
metadata: { name: excluding }
spec:
  dbClusterEndpointIdentifier: $(name)
  dbClusterIdentifier: shop
  endpointType: ANY
  excludedMembers: [reports-1, reports-2]
---
harmlessResets: [excludedMembers, staticMembers]
