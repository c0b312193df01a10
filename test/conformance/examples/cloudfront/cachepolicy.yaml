apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: CachePolicy
metadata: { name: by-language }
spec:
  cachePolicyConfig:
    name: $(name)
    minTTL: 1
    defaultTTL: 3600
    maxTTL: 86400
    parametersInCacheKeyAndForwardedToOrigin:
      enableAcceptEncodingGzip: true
      headersConfig: { headerBehavior: whitelist, headers: { items: [Accept-Language, Origin] } }
      cookiesConfig: { cookieBehavior: whitelist, cookies: { items: [theme] } }
      queryStringsConfig: { queryStringBehavior: whitelist, queryStrings: { items: [page] } }
test:
  fill: {}
---
harmlessResets: [cachePolicyConfig]
withoutParent: It belongs to the account alone
