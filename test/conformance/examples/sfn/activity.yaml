apiVersion: sfn.services.k8s.aws/v1alpha1
kind: Activity
metadata: { name: review }
spec:
  name: $(name)
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
---
excused:
  No field of the spec sets this key: [status.kmsKeyID]
