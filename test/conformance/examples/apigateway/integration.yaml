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
  authorizationType: NONE
---
apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: Integration
metadata: { name: backend }
spec:
  restAPIRef: { from: { name: api } }
  resourceRef: { from: { name: orders } }
  httpMethod: $(get.spec.httpMethod)
  type: HTTP
  integrationHTTPMethod: POST
  uri: https://$(name).example.com
  requestTemplates: { application/json: $input.body }
test:
  fill: {}
---
withoutUid: AWS gives it neither an id nor a creation time
harmlessResets:
  [contentHandling, credentials, requestParameters, requestTemplates, responseTransferMode, timeoutInMillis, tlsConfig]
