apiVersion: prometheusservice.services.k8s.aws/v1alpha1
kind: Workspace
metadata: { name: workspace }
spec: { alias: of-$(name) }
---
apiVersion: prometheusservice.services.k8s.aws/v1alpha1
kind: RuleGroupsNamespace
metadata: { name: rules }
spec:
  name: $(name)
  workspaceRef: { from: { name: workspace } }
  configuration: |
    groups:
      - name: availability
        rules: [{ record: "job:up:sum", expr: sum by (job) (up) }]
  tags: { stage: test, team: blue }
test:
  edits:
    configuration:
      to: |
        groups:
          - name: availability
            rules: [{ record: "job:up:avg", expr: avg by (job) (up) }]
---
excused:
  AWS gives a reason only for a failure: [status.status.statusReason]
