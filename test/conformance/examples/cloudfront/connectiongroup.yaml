apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: ConnectionGroup
metadata: { name: shops }
spec: { name: $(name), enabled: true, ipv6Enabled: true }
test:
  fill: {}
