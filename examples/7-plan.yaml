# See what these would do before you apply them: moorline plan -f examples/7-plan.yaml
apiVersion: sqs.services.k8s.aws/v1alpha1
kind: Queue
metadata:
  name: invoices
  annotations:
    services.k8s.aws/adoption-policy: adopt-or-create
spec:
  queueName: moorline-example-invoices
  visibilityTimeout: 30
  kmsMasterKeyRef:
    from:
      name: invoices
---
apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata:
  name: invoices
spec:
  description: Encrypts invoices
  enableKeyRotation: true
