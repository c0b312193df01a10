apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: Pipeline
metadata: { name: churn }
spec:
  pipelineName: $(name)
  roleARN: arn:aws:iam::123456789012:role/sagemaker
  pipelineDefinition: '{"Version":"2020-12-01","Steps":[{"Name":"Stop","Type":"Fail","Arguments":{}}]}'
test:
  fill: {}
  edits:
    pipelineDefinition: { to: '{"Version":"2020-12-01","Steps":[{"Name":"End","Type":"Fail","Arguments":{}}]}' }
---
harmlessResets:
  - pipelineDescription
