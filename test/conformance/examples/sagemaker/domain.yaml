apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: Domain
metadata: { name: research }
spec:
  domainName: $(name)
  authMode: IAM
  vpcID: vpc-0123456789abcdef0
  subnetIDs: [subnet-0123456789abcdef0, subnet-0123456789abcdef1]
  defaultUserSettings:
    executionRole: arn:aws:iam::123456789012:role/sagemaker
    customFileSystemConfigs:
      [{ efsFileSystemConfig: {} }, { fSxLustreFileSystemConfig: {} }, { s3FileSystemConfig: {} }]
  defaultSpaceSettings:
    customFileSystemConfigs:
      [{ efsFileSystemConfig: {} }, { fSxLustreFileSystemConfig: {} }, { s3FileSystemConfig: {} }]
test:
  fill: {}
---
harmlessResets:
  - defaultSpaceSettings
  - defaultUserSettings
  - domainSettings
