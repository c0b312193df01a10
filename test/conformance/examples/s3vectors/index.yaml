apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata: { name: key }
spec: { description: key-of-$(name) }
---
apiVersion: s3vectors.services.k8s.aws/v1alpha1
kind: VectorBucket
metadata: { name: bucket }
spec: { name: of-$(name) }
---
apiVersion: s3vectors.services.k8s.aws/v1alpha1
kind: Index
metadata: { name: documents }
spec:
  name: $(name)
  vectorBucketRef: { from: { name: bucket } }
  dataType: float32
  dimension: 1024
  distanceMetric: cosine
  metadataConfiguration: { nonFilterableMetadataKeys: [text, source] }
  encryptionConfiguration: { sseType: "aws:kms", kmsKeyRef: { from: { name: key } } }
test:
  fill: {}
  immutable: { metadataConfiguration: { nonFilterableMetadataKeys: [text] } }
---
excused:
  The only type is float32: [spec.dataType]
