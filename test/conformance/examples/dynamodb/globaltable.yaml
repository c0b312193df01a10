apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata: { name: table }
spec:
  tableName: $(name)
  billingMode: PAY_PER_REQUEST
  attributeDefinitions: [{ attributeName: id, attributeType: S }]
  keySchema: [{ attributeName: id, keyType: HASH }]
  streamSpecification: { streamEnabled: true, streamViewType: NEW_AND_OLD_IMAGES }
---
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: GlobalTable
metadata: { name: orders }
spec:
  globalTableName: $(table.spec.tableName)
  replicationGroup: [{ regionName: us-west-2 }, { regionName: eu-west-1 }]
---
harmlessResets: [replicationGroup]
