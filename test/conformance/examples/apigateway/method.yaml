apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: RestAPI
metadata: { name: api }
spec: { name: shop }
---
apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: Resource
metadata: { name: orders }
spec:
  restAPIRef: { from: { name: api } }
  parentID: $(api.status.rootResourceID)
  pathPart: orders
---
apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: Method
metadata: { name: get }
spec:
  restAPIRef: { from: { name: api } }
  resourceRef: { from: { name: orders } }
  httpMethod: GET
  authorizationType: COGNITO_USER_POOLS
  authorizationScopes: [orders/read, orders/write]
  operationName: $(name)
  requestModels: { application/json: Empty }
  requestParameters: { method.request.querystring.page: true }
test:
  fill: {}
  edits:
    requestParameters: { to: { method.request.header.page: false } }
---
withoutUid: AWS gives it neither an id nor a creation time
harmlessResets: [operationName, requestParameters]
