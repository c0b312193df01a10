apiVersion: s3.services.k8s.aws/v1alpha1
kind: Bucket
metadata: { name: bucket }
spec: { name: logs-$(name) }
---
apiVersion: s3.services.k8s.aws/v1alpha1
kind: Bucket
metadata: { name: archive }
spec: { name: archive-$(name) }
---
apiVersion: sns.services.k8s.aws/v1alpha1
kind: Topic
metadata: { name: topic }
spec: { name: logs-$(name) }
---
apiVersion: cloudtrail.services.k8s.aws/v1alpha1
kind: Trail
metadata: { name: audit }
spec:
  name: $(name)
  s3BucketName: $(bucket.spec.name)
  s3KeyPrefix: audit
  snsTopicName: $(topic.spec.name)
  cloudWatchLogsLogGroupARN: arn:aws:logs:us-west-2:123456789012:log-group:audit:*
  cloudWatchLogsRoleARN: arn:aws:iam::123456789012:role/audit
  enableLogFileValidation: true
  includeGlobalServiceEvents: true
  isMultiRegionTrail: true
  isOrganizationTrail: true
  kmsKeyID: arn:aws:kms:us-west-2:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    s3BucketName: { to: $(archive.spec.name) }
    # A trail of all regions must include global events.
    isMultiRegionTrail: {}
    includeGlobalServiceEvents: {}
---
withoutUid: CloudTrail shows no id or creation time of a trail
harmlessResets: [includeGlobalServiceEvents]
