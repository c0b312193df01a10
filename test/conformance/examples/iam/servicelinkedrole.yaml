apiVersion: iam.services.k8s.aws/v1alpha1
kind: ServiceLinkedRole
metadata: { name: with-a-suffix }
spec: { awsServiceName: autoscaling.amazonaws.com, customSuffix: $(name), description: Scales the shop }
---
excused:
  IAM lets no boundary be set on a service-linked role: [status.permissionsBoundary]
  IAM records a role's use hours later, and the roles here are never assumed: [status.roleLastUsed]
withoutParent: It has no parent
harmlessResets: [description]
