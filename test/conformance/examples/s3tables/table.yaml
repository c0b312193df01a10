apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata: { name: key }
spec: { description: key-of-$(name) }
---
apiVersion: s3tables.services.k8s.aws/v1alpha1
kind: TableBucket
metadata: { name: bucket }
spec: { name: of-$(name) }
---
apiVersion: s3tables.services.k8s.aws/v1alpha1
kind: Namespace
metadata: { name: sales }
spec: { name: sales, tableBucketRef: { from: { name: bucket } } }
---
apiVersion: s3tables.services.k8s.aws/v1alpha1
kind: Table
metadata: { name: orders }
spec:
  name: $(name)
  tableBucketRef: { from: { name: bucket } }
  namespaceRef: { from: { name: sales } }
  format: ICEBERG
  storageClassConfiguration: { storageClass: INTELLIGENT_TIERING }
  encryptionConfiguration: { sseAlgorithm: "aws:kms", kmsKeyRef: { from: { name: key } } }
  metadata: { iceberg: { schema: { fields: [{ id: 1, name: id, type: long, required: true }] } } }
  metadataLocation: s3://a--table-s3/metadata/00000.metadata.json
test:
  fill: {}
  immutable:
    encryptionConfiguration: { sseAlgorithm: AES256 }
    storageClassConfiguration: { storageClass: STANDARD }
    metadata: { iceberg: { schema: { fields: [{ name: other, type: long }] } } }
---
writeOnly: [metadata]
excused:
  The only format is Iceberg: [spec.format]
  It is set only once, which a case checks: [spec.metadataLocation]
