apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: ModelPackageGroup
metadata: { name: churn }
spec:
  modelPackageGroupName: $(name)
test:
  fill: {}
