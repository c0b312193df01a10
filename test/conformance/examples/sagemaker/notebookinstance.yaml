apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: NotebookInstance
metadata: { name: research }
spec:
  notebookInstanceName: $(name)
  instanceType: ml.t3.medium
  roleARN: arn:aws:iam::123456789012:role/sagemaker
  volumeSizeInGB: 20
test:
  fill: {}
  edits: { volumeSizeInGB: { oneWay: true } }
---
harmlessResets:
  - acceleratorTypes
  - additionalCodeRepositories
  - defaultCodeRepository
  - lifecycleConfigName
