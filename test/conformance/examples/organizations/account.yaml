apiVersion: organizations.services.k8s.aws/v1alpha1
kind: Account
metadata:
  name: shop
  annotations: { organizations.services.k8s.aws/close-account: "true" }
spec:
  name: $(name)
  email: $(name)@example.com
  roleName: Administrator
  iamUserAccessToBilling: DENY
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
---
excused:
  Only a request that has failed has it: [status.failureReason]
  Only an account for GovCloud has it, which this kind does not create: [status.govCloudAccountID]
