apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: TrainingJob
metadata: { name: churn }
spec:
  trainingJobName: $(name)
  roleARN: arn:aws:iam::123456789012:role/sagemaker
  algorithmSpecification:
    { trainingImage: "123456789012.dkr.ecr.us-east-1.amazonaws.com/churn:1", trainingInputMode: File }
  outputDataConfig: { s3OutputPath: "s3://models/churn" }
  resourceConfig: { instanceCount: 1, instanceType: ml.m5.large, volumeSizeInGB: 20, keepAlivePeriodInSeconds: 600 }
  stoppingCondition: { maxRuntimeInSeconds: 3600 }
test:
  fill: {}
---
undeletable: The record of a job that has ended is kept
withoutUid: A job's record keeps its name, so no step can make a later job of that name
