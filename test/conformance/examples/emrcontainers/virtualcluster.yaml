apiVersion: emrcontainers.services.k8s.aws/v1alpha1
kind: VirtualCluster
metadata: { name: spark }
spec:
  name: $(name)
  containerProvider: { type_: EKS, id: analytics, info: { eksInfo: { namespace: $(name) } } }
  tags: { stage: test, team: blue }
test:
  immutable: { containerProvider.type_: OTHER }
