apiVersion: s3control.services.k8s.aws/v1alpha1
kind: AccessPoint
metadata: { name: reports }
spec:
  name: $(name)
  accountID: "123456789012"
  bucket: reports
  bucketAccountID: "123456789012"
  vpcConfiguration: { vpcID: vpc-0123456789abcdef0 }
  policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::123456789012:root"},"Action":"s3:GetObject","Resource":"*"}]}'
test:
  fill: {}
  edits:
    policy:
      to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::123456789012:root"},"Action":"s3:PutObject","Resource":"*"}]}'
---
withoutParent: The bucket may be of another account, and does not own its access points
