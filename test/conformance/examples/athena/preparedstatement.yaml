apiVersion: athena.services.k8s.aws/v1alpha1
kind: WorkGroup
metadata: { name: group }
spec: { name: group-of-$(name) }
---
apiVersion: athena.services.k8s.aws/v1alpha1
kind: PreparedStatement
metadata: { name: orders }
spec:
  name: $(name)
  workGroup: $(group.spec.name)
  queryStatement: SELECT * FROM orders WHERE id = ?
  description: One order
---
harmlessResets: [description]
withoutUid: A statement has only the time of its last change
