apiVersion: recyclebin.services.k8s.aws/v1alpha1
kind: Rule
metadata: { name: snapshots }
spec:
  description: $(name)
  resourceType: EBS_SNAPSHOT
  retentionPeriod: { retentionPeriodValue: 7, retentionPeriodUnit: DAYS }
test:
  fill: {}
---
harmlessResets: [description, resourceTags]
excused:
  The only unit is days: [spec.retentionPeriod.retentionPeriodUnit, spec.lockConfiguration.unlockDelay.unlockDelayUnit]
