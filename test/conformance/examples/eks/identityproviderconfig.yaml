apiVersion: eks.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: cluster }
spec:
  name: $(name)
  version: "1.33"
  roleARN: arn:aws:iam::123456789012:role/cluster
  resourcesVPCConfig: {}
---
apiVersion: eks.services.k8s.aws/v1alpha1
kind: IdentityProviderConfig
metadata: { name: company }
spec:
  clusterRef: { from: { name: cluster } }
  oidc:
    identityProviderConfigName: $(name)
    issuerURL: https://login.example.com
    clientID: kubernetes
test:
  fill: {}
  immutable:
    oidc: { identityProviderConfigName: $(name), issuerURL: https://other.example.com, clientID: kubernetes }
