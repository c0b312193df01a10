apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: DistributionTenant
metadata: { name: shop }
spec:
  name: $(name)
  distributionID: E1EXAMPLE
  enabled: true
  domains: [{ domain: shop.example.com }]
  parameters: [{ name: tenant, value: shop }]
test:
  fill: {}
---
harmlessResets: [domains, parameters]
