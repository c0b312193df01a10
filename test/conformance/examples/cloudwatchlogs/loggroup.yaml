apiVersion: cloudwatchlogs.services.k8s.aws/v1alpha1
kind: LogGroup
metadata: { name: with-two-filters }
spec:
  name: /shop/$(name)
  kmsKeyID: arn:aws:kms:us-west-2:123456789012:key/first
  retentionDays: 30
  subscriptionFilters:
    - filterName: errors
      filterPattern: ERROR
      destinationARN: arn:aws:kinesis:us-west-2:123456789012:stream/logs
      distribution: Random
      roleARN: arn:aws:iam::123456789012:role/logs
    - filterName: warnings
      filterPattern: WARN
      destinationARN: arn:aws:kinesis:us-west-2:123456789012:stream/logs
      distribution: Random
      roleARN: arn:aws:iam::123456789012:role/logs
  tags: { stage: test, team: blue }
test:
  edits:
    kmsKeyID: { to: arn:aws:kms:us-west-2:123456789012:key/second }
    retentionDays: { to: 7, removed: $(cleared) }
    subscriptionFilters:
      to:
        - filterName: audit
          filterPattern: AUDIT
          destinationARN: arn:aws:kinesis:us-west-2:123456789012:stream/logs
          distribution: Random
          roleARN: arn:aws:iam::123456789012:role/logs
        - filterName: errors
          filterPattern: FATAL
          destinationARN: arn:aws:kinesis:us-west-2:123456789012:stream/logs
          distribution: Random
          roleARN: arn:aws:iam::123456789012:role/logs
---
excused:
  The emulator has no data protection policies: [status.dataProtectionStatus]
harmlessResets: [kmsKeyID, retentionDays, subscriptionFilters]
