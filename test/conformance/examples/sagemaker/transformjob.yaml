apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: TransformJob
metadata: { name: churn }
spec:
  transformJobName: $(name)
  modelName: churn
  transformInput: { dataSource: { s3DataSource: { s3DataType: S3Prefix, s3URI: "s3://data/customers" } } }
  transformOutput: { s3OutputPath: "s3://data/predictions" }
  transformResources: { instanceCount: 1, instanceType: ml.m5.large }
test:
  fill: {}
---
undeletable: The record of a job that has ended is kept
withoutUid: A job's record keeps its name, so no step can make a later job of that name
