apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata: { name: role }
spec:
  name: $(name)-first
  assumeRolePolicyDocument: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"ec2.amazonaws.com"},"Action":"sts:AssumeRole"}]}'
---
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata: { name: second-role }
spec:
  name: $(name)-second
  assumeRolePolicyDocument: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"ec2.amazonaws.com"},"Action":"sts:AssumeRole"}]}'
---
apiVersion: iam.services.k8s.aws/v1alpha1
kind: InstanceProfile
metadata: { name: with-a-role }
spec:
  name: $(name)
  path: /team/
  roleRef: { from: { name: role } }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits: { role: { to: $(second-role.spec.name) } }
---
harmlessResets: [role]
