apiVersion: ses.services.k8s.aws/v1alpha1
kind: ConfigurationSet
metadata: { name: receipts }
spec: { name: $(name) }
---
withoutUid: SES shows no id or creation time of a configuration set
withoutParent: A configuration set has no parent
