apiVersion: dsql.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: peered }
spec:
  deletionProtectionEnabled: false
  kmsEncryptionKey: arn:aws:kms:us-west-2:123456789012:key/first
  multiRegionProperties:
    witnessRegion: us-east-2
    clusters: [arn:aws:dsql:us-east-1:123456789012:cluster/first]
  policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"123456789012"},"Action":"dsql:DbConnect","Resource":"*"}]}'
  tags: { Name: $(name), stage: test, team: blue }
test:
  edits:
    multiRegionProperties.clusters:
      to: [arn:aws:dsql:us-east-1:123456789012:cluster/first, arn:aws:dsql:us-east-1:123456789012:cluster/second]
      oneWay: true
      removed: $(left)
    policy:
      to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"123456789012"},"Action":"dsql:GetCluster","Resource":"*"}]}'
---
harmlessResets: [multiRegionProperties.clusters]
