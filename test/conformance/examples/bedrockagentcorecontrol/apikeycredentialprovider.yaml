apiVersion: v1
kind: Secret
metadata: { name: $(name)-api-key }
stringData: { first: some-text, second: other-text }
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: APIKeyCredentialProvider
metadata: { name: search }
spec:
  name: $(name)
  apiKey: { name: $(name)-api-key, key: first }
test:
  fill: {}
  edits: { apiKey: { to: { name: $(name)-api-key, key: second } } }
---
writeOnly: [apiKey]
