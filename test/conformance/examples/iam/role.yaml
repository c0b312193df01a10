apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata: { name: with-policies }
spec:
  name: $(name)
  path: /team/
  assumeRolePolicyDocument: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"ec2.amazonaws.com"},"Action":"sts:AssumeRole"}]}'
  description: Runs the shop
  maxSessionDuration: 7200
  permissionsBoundary: arn:aws:iam::aws:policy/PowerUserAccess
  inlinePolicies:
    read: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}'
    send: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"sqs:SendMessage","Resource":"*"}]}'
  policies: [arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess, arn:aws:iam::aws:policy/AmazonSQSReadOnlyAccess]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    assumeRolePolicyDocument:
      to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"lambda.amazonaws.com"},"Action":"sts:AssumeRole"}]}'
    maxSessionDuration: { to: 10800 }
    permissionsBoundary: { to: arn:aws:iam::aws:policy/ReadOnlyAccess }
    inlinePolicies:
      to:
        list: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:ListBucket","Resource":"*"}]}'
        read: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:Get*","Resource":"*"}]}'
    policies: { to: [arn:aws:iam::aws:policy/AmazonEC2ReadOnlyAccess, arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess] }
---
excused:
  IAM records a role's use hours later, and the roles here are never assumed:
    - status.roleLastUsed.lastUsedDate
    - status.roleLastUsed.region
harmlessResets: [description, inlinePolicies, maxSessionDuration, policies]
