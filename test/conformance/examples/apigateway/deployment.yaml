apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: RestAPI
metadata: { name: api }
spec: { name: shop }
---
apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: Deployment
metadata: { name: release }
spec:
  restAPIRef: { from: { name: api } }
  description: $(name)
test:
  fill: {}
---
harmlessResets: [description]
