apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: OriginRequestPolicy
metadata: { name: cors }
spec:
  originRequestPolicyConfig:
    name: $(name)
    headersConfig: { headerBehavior: whitelist, headers: { items: [Origin, Referer] } }
    cookiesConfig: { cookieBehavior: whitelist, cookies: { items: [session] } }
    queryStringsConfig: { queryStringBehavior: whitelist, queryStrings: { items: [page] } }
test:
  fill: {}
---
harmlessResets: [originRequestPolicyConfig]
withoutParent: It belongs to the account alone
