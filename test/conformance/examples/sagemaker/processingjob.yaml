apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: ProcessingJob
metadata: { name: churn }
spec:
  processingJobName: $(name)
  roleARN: arn:aws:iam::123456789012:role/sagemaker
  appSpecification: { imageURI: "123456789012.dkr.ecr.us-east-1.amazonaws.com/churn:1" }
  processingResources: { clusterConfig: { instanceCount: 1, instanceType: ml.m5.large, volumeSizeInGB: 20 } }
test:
  fill: {}
---
undeletable: The record of a job that has ended is kept
withoutUid: A job's record keeps its name, so no step can make a later job of that name
