apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: PolicyEngine
metadata: { name: engine }
spec:
  name: $(name)
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: Policy
metadata: { name: permit }
spec:
  name: $(name)
  policyEngineRef: { from: { name: engine } }
  definition: { cedar: { statement: "permit(principal, action, resource);" } }
  validationMode: IGNORE_ALL_FINDINGS
test:
  fill: {}
---
harmlessResets: [description]
