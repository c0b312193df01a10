apiVersion: kafka.services.k8s.aws/v1alpha1
kind: Configuration
metadata: { name: brokers }
spec:
  name: $(name)
  description: No automatic topics
  kafkaVersions: [3.6.0]
  serverProperties: YXV0by5jcmVhdGUudG9waWNzLmVuYWJsZT1mYWxzZQ==
test:
  edits: { serverProperties: { to: bnVtLnBhcnRpdGlvbnM9Mw== } }
---
withoutParent: A configuration has no parent
withoutUid: The claim stores the ARN, which is never reused
