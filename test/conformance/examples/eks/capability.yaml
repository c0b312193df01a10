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
kind: Capability
metadata: { name: argo }
spec:
  clusterRef: { from: { name: cluster } }
  name: $(name)
  type: ARGOCD
  roleARN: arn:aws:iam::123456789012:role/argo
  deletePropagationPolicy: RETAIN
  configuration:
    argoCD:
      awsIDC: { idcInstanceARN: "arn:aws:sso:::instance/ssoins-1", idcRegion: us-west-2 }
      namespace: argocd
      networkAccess: { vpceIDs: [vpce-1, vpce-2] }
      rbacRoleMappings: [{ role: ADMIN, identities: [{ id: ada, type: SSO_USER }, { id: ops, type: SSO_GROUP }] }]
  tags: { stage: test, team: blue }
test:
  edits:
    configuration.argoCD.rbacRoleMappings:
      to:
        - { role: ADMIN, identities: [{ id: ada, type: SSO_USER }] }
        - { role: VIEWER, identities: [{ id: ops, type: SSO_GROUP }] }
---
excused:
  RETAIN is its only value: [spec.deletePropagationPolicy]
harmlessResets: [configuration.argoCD.rbacRoleMappings]
