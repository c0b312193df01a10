apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: ResponseHeadersPolicy
metadata: { name: secure }
spec:
  responseHeadersPolicyConfig:
    name: $(name)
    corsConfig:
      accessControlAllowCredentials: false
      accessControlAllowHeaders: { items: [Authorization] }
      accessControlAllowMethods: { items: [GET, HEAD] }
      accessControlAllowOrigins: { items: ["https://example.com"] }
      originOverride: true
    securityHeadersConfig:
      strictTransportSecurity: { accessControlMaxAgeSec: 31536000, override: true }
test:
  fill: {}
---
harmlessResets:
  - responseHeadersPolicyConfig.comment
  - responseHeadersPolicyConfig.corsConfig
  - responseHeadersPolicyConfig.customHeadersConfig
  - responseHeadersPolicyConfig.removeHeadersConfig
  - responseHeadersPolicyConfig.serverTimingHeadersConfig
withoutParent: It belongs to the account alone
