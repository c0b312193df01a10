apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBClusterParameterGroup
metadata: { name: tuned }
spec:
  name: $(name)
  family: aurora-postgresql16
  description: First
  parameterOverrides: { max_connections: "100", work_mem: "4096" }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits: { parameterOverrides: { to: { log_statement: all, work_mem: "8192" } } }
  immutable: { family: mysql8.0 }
---
excused:
  The emulator's engine does not describe it:
    - status.parameterOverrideStatuses.allowedValues
    - status.parameterOverrideStatuses.minimumEngineVersion
    - status.parameterOverrideStatuses.supportedEngineModes
  It is deprecated, and never sent: [spec.parameters]
withoutUid: No read shows an id or a creation time
harmlessResets: [parameterOverrides, parameters]
