apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata: { name: key }
spec: { description: key-of-$(name) }
---
apiVersion: s3vectors.services.k8s.aws/v1alpha1
kind: VectorBucket
metadata: { name: embeddings }
spec:
  name: $(name)
  encryptionConfiguration: { sseType: "aws:kms", kmsKeyRef: { from: { name: key } } }
test:
  fill: {}
