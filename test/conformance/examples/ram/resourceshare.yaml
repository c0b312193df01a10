apiVersion: ram.services.k8s.aws/v1alpha1
kind: ResourceShare
metadata: { name: subnets }
spec:
  name: $(name)
  allowExternalPrincipals: false
  principals: ["111122223333", "444455556666"]
  resourceARNs: ["arn:aws:ec2:us-east-1:123456789012:ipam-pool/ipam-pool-1"]
  permissionARNs: ["arn:aws:ram:us-east-1:123456789012:permission/pools"]
  sources: ["111122223333"]
test:
  fill: {}
---
harmlessResets: [permissionARNs, principals, resourceARNs]
