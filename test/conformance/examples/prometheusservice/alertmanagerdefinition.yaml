apiVersion: prometheusservice.services.k8s.aws/v1alpha1
kind: Workspace
metadata: { name: workspace }
spec: { alias: of-$(name) }
---
apiVersion: prometheusservice.services.k8s.aws/v1alpha1
kind: AlertManagerDefinition
metadata: { name: alerts }
spec:
  workspaceRef: { from: { name: workspace } }
  configuration: |
    alertmanager_config: |
      route: { receiver: default }
      receivers: [{ name: default }]
test:
  mark: $(workspace.status.workspaceID)
  edits:
    configuration:
      to: |
        alertmanager_config: |
          route: { receiver: büro }
          receivers: [{ name: büro }]
