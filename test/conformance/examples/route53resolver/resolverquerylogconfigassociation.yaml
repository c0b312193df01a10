apiVersion: route53resolver.services.k8s.aws/v1alpha1
kind: ResolverQueryLogConfigAssociation
metadata: { name: queries }
spec: { resolverQueryLogConfigID: rqlc-0123456789abcdef, resourceID: vpc-$(name) }
---
withoutUid: Once it is read, the claim has the association's own id, which is never reused
withoutParent: The configuration is often another account's, whose tags cannot be read
