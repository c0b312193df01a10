apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: NotebookInstanceLifecycleConfig
metadata: { name: setup }
spec:
  notebookInstanceLifecycleConfigName: $(name)
  onStart: [{ content: ZWNobyBoZWxsbw== }]
test:
  fill: {}
---
harmlessResets:
  - onCreate
  - onStart
