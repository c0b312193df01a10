apiVersion: s3tables.services.k8s.aws/v1alpha1
kind: TableBucket
metadata: { name: bucket }
spec: { name: of-$(name) }
---
apiVersion: s3tables.services.k8s.aws/v1alpha1
kind: Namespace
metadata: { name: sales }
spec:
  name: $(name)
  tableBucketRef: { from: { name: bucket } }
