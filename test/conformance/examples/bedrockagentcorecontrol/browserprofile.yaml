apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: BrowserProfile
metadata: { name: shopper }
spec:
  name: $(name)
test:
  fill: {}
