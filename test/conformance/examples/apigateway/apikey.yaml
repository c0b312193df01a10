apiVersion: v1
kind: Secret
metadata: { name: $(name)-input }
stringData: { first: first-value-of-the-api-key, second: second-value-of-the-api-key }
---
apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: APIKey
metadata: { name: partner }
spec:
  name: $(name)
  enabled: true
  generateDistinctID: true
  value: { name: $(name)-input, key: first }
test:
  fill: {}
  immutable:
    value: { name: $(name)-input, key: second }
---
harmlessResets: [customerID, description, enabled, stageKeys]
