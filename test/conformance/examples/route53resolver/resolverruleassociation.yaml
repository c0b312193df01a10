apiVersion: route53resolver.services.k8s.aws/v1alpha1
kind: ResolverRuleAssociation
metadata: { name: office }
spec: { name: office, resolverRuleID: rslvr-rr-0123456789abcdef0, vpcID: vpc-$(name) }
---
withoutUid: Once it is read, the claim has the association's own id, which is never reused
withoutParent: The rule is often another account's, whose tags cannot be read
