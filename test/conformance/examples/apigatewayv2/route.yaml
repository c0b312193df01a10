apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata: { name: api }
spec: { name: shop, protocolType: HTTP }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata: { name: socket }
spec: { name: chat, protocolType: WEBSOCKET, routeSelectionExpression: $request.body.action }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Integration
metadata: { name: backend }
spec:
  apiRef: { from: { name: api } }
  integrationType: HTTP_PROXY
  integrationMethod: GET
  integrationURI: https://shop.example.com
  payloadFormatVersion: "1.0"
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Authorizer
metadata: { name: staff }
spec:
  apiRef: { from: { name: api } }
  name: staff
  authorizerType: JWT
  identitySource: [$request.header.Authorization]
  jwtConfiguration: { issuer: https://id.example.com, audience: [shop, till] }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Authorizer
metadata: { name: guests }
spec:
  apiRef: { from: { name: api } }
  name: guests
  authorizerType: JWT
  identitySource: [$request.header.Authorization]
  jwtConfiguration: { issuer: https://id.example.com, audience: [shop, till] }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Route
metadata: { name: orders }
spec:
  apiRef: { from: { name: api } }
  routeKey: GET /$(name)
  target: integrations/$(backend.status.integrationID)
  authorizationType: JWT
  authorizerRef: { from: { name: staff } }
  authorizationScopes: [orders.read, orders.write]
  operationName: ListOrders
test:
  edits:
    authorizerID: { to: $(guests.status.authorizerID) }
    target: { to: integrations/other }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Route
metadata: { name: connect }
spec:
  apiRef: { from: { name: socket } }
  routeKey: $(name)
  apiKeyRequired: true
  authorizationType: AWS_IAM
  modelSelectionExpression: $request.body.version
  requestModels: { v1: Message }
  requestParameters: { route.request.header.room: { required: true } }
  routeResponseSelectionExpression: $default
test:
  edits:
    authorizationType: { to: NONE }
    requestParameters: { to: { route.request.querystring.room: { required: true } } }
---
withoutUid: The claim has the id that AWS assigns, which no later resource shares
harmlessResets: [operationName, requestParameters, routeResponseSelectionExpression, target]
excused:
  Only what quick create makes has it: [status.apiGatewayManaged]
