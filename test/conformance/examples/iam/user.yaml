apiVersion: iam.services.k8s.aws/v1alpha1
kind: User
metadata: { name: with-policies }
spec:
  name: $(name)
  path: /team/
  permissionsBoundary: arn:aws:iam::aws:policy/PowerUserAccess
  inlinePolicies:
    read: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}'
    send: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"sqs:SendMessage","Resource":"*"}]}'
  policies: [arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess, arn:aws:iam::aws:policy/AmazonSQSReadOnlyAccess]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    path: { to: /other/ }
    permissionsBoundary: { to: arn:aws:iam::aws:policy/ReadOnlyAccess }
    inlinePolicies:
      to:
        list: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:ListBucket","Resource":"*"}]}'
        read: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:Get*","Resource":"*"}]}'
    policies: { to: [arn:aws:iam::aws:policy/AmazonEC2ReadOnlyAccess, arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess] }
---
excused:
  Only signing in to the console sets it: [status.passwordLastUsed]
harmlessResets: [inlinePolicies, path, policies]
