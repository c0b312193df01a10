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
metadata: { name: mock }
spec:
  restAPIRef: { from: { name: api } }
  resourceRef: { from: { name: orders } }
  httpMethod: $(get.spec.httpMethod)
  type: MOCK
---
apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: APIIntegrationResponse
metadata: { name: ok }
spec:
  restAPIRef: { from: { name: api } }
  resourceRef: { from: { name: orders } }
  httpMethod: $(mock.spec.httpMethod)
  statusCode: "200"
  selectionPattern: $(name).*
  responseTemplates: { application/json: $input.body }
test:
  fill: {}
---
withoutUid: AWS gives it neither an id nor a creation time
harmlessResets: [contentHandling, responseParameters, responseTemplates, selectionPattern]
