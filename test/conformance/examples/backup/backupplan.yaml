apiVersion: backup.services.k8s.aws/v1alpha1
kind: BackupPlan
metadata: { name: daily }
spec:
  name: $(name)
  rules:
    - ruleName: daily
      targetBackupVaultName: Default
      scheduleExpression: cron(0 3 ? * * *)
      startWindowMinutes: 60
      completionWindowMinutes: 180
      lifecycle: { moveToColdStorageAfterDays: 30, deleteAfterDays: 120 }
test:
  fill: { except: [rules.lifecycle.deleteAfterEvent, rules.copyActions.lifecycle.deleteAfterEvent] }
---
apiVersion: backup.services.k8s.aws/v1alpha1
kind: BackupPlan
metadata: { name: copied }
spec:
  name: $(name)
  rules:
    - ruleName: copied
      targetBackupVaultName: Default
      lifecycle: { deleteAfterEvent: DELETE_AFTER_COPY }
      copyActions:
        - destinationBackupVaultARN: arn:aws:backup:eu-west-1:123456789012:backup-vault:copies
          lifecycle: { deleteAfterEvent: DELETE_AFTER_COPY }
---
extended: [rules]
harmlessResets: [advancedBackupSettings]
