apiVersion: wafv2.services.k8s.aws/v1alpha1
kind: IPSet
metadata: { name: office }
spec:
  name: $(name)
  scope: REGIONAL
  ipAddressVersion: IPV4
  addresses: [192.0.2.0/24, 198.51.100.7/32]
test:
  fill: {}
---
harmlessResets: [addresses, description]
