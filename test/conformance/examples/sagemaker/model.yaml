apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: Model
metadata: { name: churn }
spec:
  modelName: $(name)
  executionRoleARN: arn:aws:iam::123456789012:role/sagemaker
  primaryContainer:
    { image: "123456789012.dkr.ecr.us-east-1.amazonaws.com/churn:1", modelDataURL: "s3://models/churn/model.tar.gz" }
test:
  fill: {}
