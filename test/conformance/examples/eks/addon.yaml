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
kind: Addon
metadata: { name: configured }
spec:
  clusterRef: { from: { name: cluster } }
  name: $(name)-cni
  clientRequestToken: token-of-$(name)
  resolveConflicts: OVERWRITE
  addonVersion: v1.19.0-eksbuild.1
  configurationValues: '{"replicaCount": 2}'
  serviceAccountRoleARN: arn:aws:iam::123456789012:role/cni
  podIdentityAssociations: [{ serviceAccount: aws-node, roleARN: arn:aws:iam::123456789012:role/node }]
  tags: { stage: test, team: blue }
test:
  edits:
    addonVersion: { to: v1.20.0-eksbuild.1 }
    configurationValues: { to: "replicaCount: 3\n" }
    serviceAccountRoleARN: { to: arn:aws:iam::123456789012:role/other }
    podIdentityAssociations: { to: [{ serviceAccount: aws-node, roleARN: arn:aws:iam::123456789012:role/other }] }
---
excused:
  The emulator's resources have no health issues: [status.health]
  The emulator has no Marketplace: [status.marketplaceInformation]
writeOnly: [clientRequestToken, resolveConflicts]
harmlessResets: [configurationValues, podIdentityAssociations, serviceAccountRoleARN]
