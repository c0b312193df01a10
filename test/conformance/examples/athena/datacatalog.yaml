apiVersion: athena.services.k8s.aws/v1alpha1
kind: DataCatalog
metadata: { name: hive }
spec:
  name: $(name)
  type: HIVE
  parameters: { metadata-function: "arn:aws:lambda:us-east-1:123456789012:function:metastore" }
test:
  fill: {}
  edits: { type: { to: LAMBDA } }
---
harmlessResets: [description]
withoutUid: A catalog has no id and no creation time
