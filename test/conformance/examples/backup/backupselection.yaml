apiVersion: backup.services.k8s.aws/v1alpha1
kind: BackupPlan
metadata: { name: plan }
spec:
  name: plan-of-$(name)
  rules: [{ ruleName: daily, targetBackupVaultName: Default }]
---
apiVersion: backup.services.k8s.aws/v1alpha1
kind: BackupSelection
metadata: { name: tables }
spec:
  name: $(name)
  backupPlanRef: { from: { name: plan } }
  iamRoleARN: arn:aws:iam::123456789012:role/backup
  resources: ["arn:aws:dynamodb:*:*:table/*"]
test:
  fill: {}
