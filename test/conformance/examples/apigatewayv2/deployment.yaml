apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata: { name: api }
spec: { name: shop, protocolType: HTTP }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Deployment
metadata: { name: release }
spec:
  apiRef: { from: { name: api } }
  description: $(name)
---
harmlessResets: [description]
excused:
  A deployment that a stage serves cannot be deleted, so a case covers it: [spec.stageName]
  Only a failed deployment has it: [status.deploymentStatusMessage]
writeOnly: [stageName]
