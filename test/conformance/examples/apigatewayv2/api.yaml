apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata: { name: http }
spec:
  name: $(name)
  protocolType: HTTP
  description: Orders
  version: v1
  disableExecuteAPIEndpoint: true
  target: https://shop.example.com
  routeKey: GET /orders
  credentialsARN: arn:aws:iam::123456789012:role/gateway
  corsConfiguration:
    allowCredentials: true
    allowHeaders: [authorization, content-type]
    allowMethods: [GET, POST]
    allowOrigins: [https://a.example.com, https://b.example.com]
    exposeHeaders: [date, etag]
    maxAge: 300
  tags: { stage: test, team: blue }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata: { name: socket }
spec:
  name: $(name)
  protocolType: WEBSOCKET
  routeSelectionExpression: $request.body.action
  apiKeySelectionExpression: $request.header.x-api-key
  disableSchemaValidation: true
test:
  edits:
    apiKeySelectionExpression: { to: $context.authorizer.usageIdentifierKey }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata: { name: imported }
spec:
  body: '{"openapi":"3.0.1","info":{"title":"$(name)","version":"v1"},"paths":{}}'
  basepath: ignore
  failOnWarnings: true
test:
  edits:
    body: { to: '{"openapi":"3.0.1","info":{"title":"$(name)","version":"v2"},"paths":{}}' }
    basepath: { to: prepend }
---
writeOnly: [body, basepath, failOnWarnings, target, routeKey, credentialsARN]
harmlessResets: [corsConfiguration, description, disableSchemaValidation]
excused:
  Only an API that another service makes has it: [status.apiGatewayManaged]
  Moto finds no fault in a definition: [status.importInfo, status.warnings]
