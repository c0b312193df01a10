apiVersion: keyspaces.services.k8s.aws/v1alpha1
kind: Keyspace
metadata: { name: keyspace }
spec: { keyspaceName: of-$(name) }
---
apiVersion: keyspaces.services.k8s.aws/v1alpha1
kind: Table
metadata: { name: orders }
spec:
  keyspaceName: $(keyspace.spec.keyspaceName)
  tableName: $(name)
  capacitySpecification: { throughputMode: PROVISIONED, readCapacityUnits: 5, writeCapacityUnits: 5 }
  clientSideTimestamps: { status: ENABLED }
  comment: { message: Orders }
  defaultTimeToLive: 3600
  encryptionSpecification:
    type_: CUSTOMER_MANAGED_KMS_KEY
    kmsKeyIdentifier: arn:aws:kms:us-west-2:123456789012:key/first
  pointInTimeRecovery: { status: ENABLED }
  schemaDefinition:
    allColumns: [{ name: customer, type_: text }, { name: placed, type_: timestamp }, { name: tier, type_: int }]
    partitionKeys: [{ name: customer }]
    clusteringKeys: [{ name: placed, orderBy: DESC }]
    staticColumns: [{ name: tier }]
  ttl: { status: ENABLED }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    capacitySpecification.readCapacityUnits: { also: { capacitySpecification.writeCapacityUnits: 10 } }
    encryptionSpecification.kmsKeyIdentifier: {}
    schemaDefinition.allColumns:
      to:
        [
          { name: customer, type_: text },
          { name: placed, type_: timestamp },
          { name: tier, type_: int },
          { name: total, type_: decimal },
        ]
      oneWay: true
      removed: $(left)
---
excused:
  A case has it, since it rules out its siblings:
    [spec.capacitySpecification.throughputMode, spec.encryptionSpecification.type_]
  It has one value, and cannot be turned off: [spec.clientSideTimestamps, spec.ttl]
harmlessResets: [defaultTimeToLive, schemaDefinition.allColumns]
