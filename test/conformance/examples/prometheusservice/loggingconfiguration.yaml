apiVersion: prometheusservice.services.k8s.aws/v1alpha1
kind: Workspace
metadata: { name: workspace }
spec: { alias: of-$(name) }
---
apiVersion: prometheusservice.services.k8s.aws/v1alpha1
kind: LoggingConfiguration
metadata: { name: logs }
spec:
  workspaceRef: { from: { name: workspace } }
  logGroupARN: arn:aws:logs:us-west-2:123456789012:log-group:$(name):*
test:
  mark: $(workspace.status.workspaceID)
  edits: { logGroupARN: { to: "arn:aws:logs:us-west-2:123456789012:log-group:other:*" } }
