apiVersion: iam.services.k8s.aws/v1alpha1
kind: Group
metadata: { name: with-policies }
spec:
  name: $(name)
  path: /team/
  inlinePolicies:
    read: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}'
    send: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"sqs:SendMessage","Resource":"*"}]}'
  policies: [arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess, arn:aws:iam::aws:policy/AmazonSQSReadOnlyAccess]
test:
  edits:
    path: { to: /other/ }
    inlinePolicies:
      to:
        list: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:ListBucket","Resource":"*"}]}'
        read: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:Get*","Resource":"*"}]}'
    policies: { to: [arn:aws:iam::aws:policy/AmazonEC2ReadOnlyAccess, arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess] }
---
withoutParent: It has no parent
harmlessResets: [inlinePolicies, path, policies]
