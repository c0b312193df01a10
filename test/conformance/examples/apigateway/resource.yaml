apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: RestAPI
metadata: { name: api }
spec: { name: shop }
---
apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: Resource
metadata: { name: shop }
spec:
  restAPIRef: { from: { name: api } }
  parentID: $(api.status.rootResourceID)
  pathPart: shop
---
apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: Resource
metadata: { name: orders }
spec:
  restAPIRef: { from: { name: api } }
  parentID: $(api.status.rootResourceID)
  pathPart: $(name)
test:
  edits:
    parentID: { to: $(shop.status.id) }
---
withoutUid: The claim has the id that AWS assigns, which no later resource shares
