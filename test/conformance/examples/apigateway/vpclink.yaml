apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: VPCLink
metadata: { name: link }
spec:
  name: $(name)
  targetARNs: [arn:aws:elasticloadbalancing:us-west-2:123456789012:loadbalancer/net/shop/1]
test:
  fill: {}
---
harmlessResets: [description]
