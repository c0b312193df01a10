apiVersion: s3files.services.k8s.aws/v1alpha1
kind: FileSystem
metadata: { name: reports }
spec:
  bucket: arn:aws:s3:::$(name)
  prefix: reports/
  roleARN: arn:aws:iam::123456789012:role/files
  kmsKeyID: arn:aws:kms:us-west-2:123456789012:key/first
  acceptBucketWarning: true
  importDataRules: [{ prefix: "", trigger: ON_FILE_ACCESS, sizeLessThan: 1024 }]
  expirationDataRules: [{ daysAfterLastAccess: 7 }]
  policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::123456789012:root"},"Action":"s3files:ClientMount"}]}'
test:
  fill: {}
  edits:
    importDataRules: { to: [{ prefix: "", trigger: ON_FILE_ACCESS, sizeLessThan: 2048 }] }
    policy:
      to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::123456789012:root"},"Action":"s3files:ClientWrite"}]}'
---
harmlessResets: [importDataRules, expirationDataRules]
