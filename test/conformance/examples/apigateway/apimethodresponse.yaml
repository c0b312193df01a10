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
kind: APIMethodResponse
metadata: { name: ok }
spec:
  restAPIRef: { from: { name: api } }
  resourceRef: { from: { name: orders } }
  httpMethod: $(get.spec.httpMethod)
  statusCode: "200"
  responseModels: { application/json: Empty }
  responseParameters: { method.response.header.$(name): true }
---
withoutUid: AWS gives it neither an id nor a creation time
harmlessResets: [responseModels, responseParameters]
