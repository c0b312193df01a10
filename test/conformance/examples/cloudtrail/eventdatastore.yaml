apiVersion: cloudtrail.services.k8s.aws/v1alpha1
kind: EventDataStore
metadata: { name: objects }
spec:
  name: $(name)
  retentionPeriod: 90
  multiRegionEnabled: false
  organizationEnabled: true
  terminationProtectionEnabled: false
  advancedEventSelectors:
    - name: Writes of reports
      fieldSelectors:
        - { field: eventCategory, equals: [Data] }
        - { field: resources.type, equals: ["AWS::S3::Object"] }
        - { field: eventName, notEquals: [GetObject], notStartsWith: [List], notEndsWith: [Tagging] }
        - { field: resources.ARN, startsWith: ["arn:aws:s3:::reports/"], endsWith: [.csv] }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
---
harmlessResets: [multiRegionEnabled, terminationProtectionEnabled]
