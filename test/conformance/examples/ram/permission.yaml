apiVersion: ram.services.k8s.aws/v1alpha1
kind: Permission
metadata: { name: pools }
spec:
  name: $(name)
  resourceType: ec2:IpamPool
  policyTemplate: '{"Effect":"Allow","Action":["ec2:GetIpamPoolAllocations","ec2:GetIpamPoolCidrs"]}'
test:
  fill: {}
  edits: { policyTemplate: { to: '{"Effect":"Allow","Action":["ec2:GetIpamPoolCidrs"]}' } }
---
notCalled:
  The fake keeps only a permission's default version: [DeletePermissionVersion, SetDefaultPermissionVersion]
