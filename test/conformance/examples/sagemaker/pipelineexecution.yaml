apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: Pipeline
metadata: { name: pipeline }
spec:
  pipelineName: for-$(name)
  roleARN: arn:aws:iam::123456789012:role/sagemaker
  pipelineDefinition: '{"Version":"2020-12-01","Steps":[{"Name":"Stop","Type":"Fail","Arguments":{}}]}'
---
apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: PipelineExecution
metadata: { name: run }
spec:
  pipelineName: $(pipeline.spec.pipelineName)
  pipelineExecutionDisplayName: $(name)
  pipelineParameters: [{ name: rounds, value: "100" }]
test:
  fill: {}
---
undeletable: An execution is deleted only with its pipeline
harmlessResets:
  - pipelineExecutionDescription
