apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: OriginAccessControl
metadata: { name: bucket }
spec:
  originAccessControlConfig:
    name: $(name)
    description: Signs requests to the site's bucket
    originAccessControlOriginType: s3
    signingBehavior: always
    signingProtocol: sigv4
---
harmlessResets: [originAccessControlConfig.description]
excused:
  The only protocol is sigv4: [spec.originAccessControlConfig.signingProtocol]
withoutParent: It belongs to the account alone
