apiVersion: organizations.services.k8s.aws/v1alpha1
kind: OrganizationalUnit
metadata: { name: workloads }
spec:
  name: $(name)
  parentID: r-root
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
