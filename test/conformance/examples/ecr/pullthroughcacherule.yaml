apiVersion: ecr.services.k8s.aws/v1alpha1
kind: PullThroughCacheRule
metadata: { name: docker-hub }
spec:
  ecrRepositoryPrefix: $(name)
  registryID: "123456789012"
  upstreamRegistry: docker-hub
  upstreamRegistryURL: registry-1.docker.io
  credentialARN: arn:aws:secretsmanager:us-west-2:123456789012:secret:ecr-pullthroughcache/hub-a1b2c3
---
apiVersion: ecr.services.k8s.aws/v1alpha1
kind: PullThroughCacheRule
metadata: { name: other-account }
spec:
  ecrRepositoryPrefix: $(name)
  registryID: "123456789012"
  upstreamRegistryURL: 210987654321.dkr.ecr.us-east-1.amazonaws.com
  upstreamRepositoryPrefix: shared
  customRoleARN: arn:aws:iam::123456789012:role/cache
---
withoutParent: A rule belongs to the registry, which takes no tags
