apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: UserProfile
metadata: { name: ada }
spec:
  domainID: d-0123456789ab
  userProfileName: $(name)
  userSettings:
    executionRole: arn:aws:iam::123456789012:role/sagemaker
    customFileSystemConfigs:
      [{ efsFileSystemConfig: {} }, { fSxLustreFileSystemConfig: {} }, { s3FileSystemConfig: {} }]
test:
  fill: {}
---
harmlessResets:
  - userSettings
