apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: ModelExplainabilityJobDefinition
metadata: { name: churn }
spec:
  jobDefinitionName: $(name)
  roleARN: arn:aws:iam::123456789012:role/sagemaker
  jobResources: { clusterConfig: { instanceCount: 1, instanceType: ml.m5.large, volumeSizeInGB: 20 } }
  modelExplainabilityAppSpecification: { imageURI: "123456789012.dkr.ecr.us-east-1.amazonaws.com/churn:1" }
  modelExplainabilityJobInput: { endpointInput: { endpointName: churn, localPath: /opt/ml/processing/input } }
  modelExplainabilityJobOutputConfig:
    monitoringOutputs: [{ s3Output: { localPath: /opt/ml/processing/output, s3URI: "s3://models/reports" } }]
test:
  fill: {}
