apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata: { name: api }
spec: { name: shop, protocolType: HTTP }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata: { name: other-api }
spec: { name: till, protocolType: HTTP }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Stage
metadata: { name: live }
spec: { apiRef: { from: { name: api } }, stageName: live }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Stage
metadata: { name: other-live }
spec: { apiRef: { from: { name: other-api } }, stageName: next }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: DomainName
metadata: { name: domain }
spec:
  domainName: $(name).example.com
  domainNameConfigurations: [{ certificateARN: "arn:aws:acm:us-west-2:123456789012:certificate/shop" }]
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: APIMapping
metadata: { name: orders }
spec:
  domainRef: { from: { name: domain } }
  apiRef: { from: { name: api } }
  stage: $(live.spec.stageName)
  apiMappingKey: orders
test:
  edits:
    apiID: { to: $(other-api.status.apiID), also: { stage: $(other-live.spec.stageName) } }
---
withoutUid: The claim has the id that AWS assigns, which no later resource shares
harmlessResets: [apiMappingKey]
