apiVersion: sfn.services.k8s.aws/v1alpha1
kind: StateMachine
metadata: { name: express }
spec:
  name: $(name)
  definition: '{"StartAt":"Choose","States":{"Choose":{"Type":"Choice","Choices":[{"Variable":"$.total","NumericGreaterThan":10,"Next":"Over10"},{"Variable":"$.total","NumericGreaterThan":100,"Next":"Over100"}]},"Over10":{"Type":"Succeed"},"Over100":{"Type":"Succeed"}}}'
  roleARN: arn:aws:iam::123456789012:role/steps
  type_: EXPRESS
  loggingConfiguration:
    level: ALL
    includeExecutionData: true
    destinations: [{ cloudWatchLogsLogGroup: { logGroupARN: arn:aws:logs:us-west-2:123456789012:log-group:steps:* } }]
  tracingConfiguration: { enabled: true }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    definition:
      to: '{"StartAt":"Choose","States":{"Choose":{"Type":"Choice","Choices":[{"Variable":"$.total","NumericGreaterThan":100,"Next":"Over100"},{"Variable":"$.total","NumericGreaterThan":10,"Next":"Over10"}]},"Over100":{"Type":"Succeed"},"Over10":{"Type":"Succeed"}}}'
    roleARN: { to: arn:aws:iam::123456789012:role/other }
    # The level must be OFF before the destinations can be removed.
    loggingConfiguration.level: {}
    loggingConfiguration.destinations:
      to: [{ cloudWatchLogsLogGroup: { logGroupARN: arn:aws:logs:us-west-2:123456789012:log-group:other:* } }]
---
excused:
  No field of the spec sets this key: [status.kmsKeyID]
harmlessResets: [loggingConfiguration, tracingConfiguration]
