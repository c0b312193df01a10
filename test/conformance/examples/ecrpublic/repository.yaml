apiVersion: ecrpublic.services.k8s.aws/v1alpha1
kind: Repository
metadata: { name: tools }
spec:
  name: $(name)
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
