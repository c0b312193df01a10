apiVersion: pipes.services.k8s.aws/v1alpha1
kind: Pipe
metadata: { name: orders }
spec:
  name: $(name)
  description: Orders to the workers
  desiredState: RUNNING
  roleARN: arn:aws:iam::123456789012:role/pipe
  source: arn:aws:sqs:us-west-2:123456789012:orders
  sourceParameters:
    sqsQueueParameters: { batchSize: 5, maximumBatchingWindowInSeconds: 10 }
    filterCriteria: { filters: [{ pattern: '{"body":{"kind":["order"]}}' }] }
  target: arn:aws:lambda:us-west-2:123456789012:function:worker
  targetParameters: { lambdaFunctionParameters: { invocationType: REQUEST_RESPONSE } }
  tags: { stage: test, team: blue }
test:
  edits:
    sourceParameters.filterCriteria.filters: { to: [{ pattern: '{"body":{"kind":["refund"]}}' }] }
---
apiVersion: pipes.services.k8s.aws/v1alpha1
kind: Pipe
metadata: { name: generated }
spec:
  name: $(name)
  sourceParameters: { filterCriteria: { filters: [{ pattern: '{"data":{"kind":["order"]}}' }] } }
  targetParameters:
    batchJobParameters: { containerOverrides: { environment: [{ name: TOKEN, value: batch-token }] } }
    ecsTaskParameters: { overrides: { containerOverrides: [{ environment: [{ name: TOKEN, value: task-token }] }] } }
test:
  fill: {}
---
apiVersion: pipes.services.k8s.aws/v1alpha1
kind: Pipe
metadata: { name: tls }
spec:
  name: $(name)
  roleARN: arn:aws:iam::123456789012:role/pipe
  source: smk://kafka.example.com:9092
  sourceParameters:
    selfManagedKafkaParameters: { topicName: orders, credentials: { clientCertificateTLSAuth: secret-arn } }
    managedStreamingKafkaParameters: { topicName: orders, credentials: { clientCertificateTLSAuth: secret-arn } }
  target: arn:aws:sqs:us-west-2:123456789012:orders
---
apiVersion: pipes.services.k8s.aws/v1alpha1
kind: Pipe
metadata: { name: scram-256 }
spec:
  name: $(name)
  roleARN: arn:aws:iam::123456789012:role/pipe
  source: smk://kafka.example.com:9092
  sourceParameters:
    selfManagedKafkaParameters: { topicName: orders, credentials: { saslSCRAM256Auth: secret-arn } }
  target: arn:aws:sqs:us-west-2:123456789012:orders
---
apiVersion: pipes.services.k8s.aws/v1alpha1
kind: Pipe
metadata: { name: scram-512 }
spec:
  name: $(name)
  roleARN: arn:aws:iam::123456789012:role/pipe
  source: smk://kafka.example.com:9092
  sourceParameters:
    selfManagedKafkaParameters: { topicName: orders, credentials: { saslSCRAM512Auth: secret-arn } }
  target: arn:aws:sqs:us-west-2:123456789012:orders
---
harmlessResets: [description, enrichment, enrichmentParameters, targetParameters, sourceParameters.filterCriteria]
excused:
  It has one value:
    - spec.sourceParameters.kinesisStreamParameters.onPartialBatchItemFailure
    - spec.sourceParameters.dynamoDBStreamParameters.onPartialBatchItemFailure
    - spec.targetParameters.ecsTaskParameters.propagateTags
  AWS requires it within its object, so it cannot be removed alone:
    - spec.targetParameters.batchJobParameters.jobDefinition
    - spec.targetParameters.batchJobParameters.jobName
    - spec.targetParameters.ecsTaskParameters.taskDefinitionARN
    - spec.targetParameters.ecsTaskParameters.networkConfiguration.awsVPCConfiguration.subnets
    - spec.targetParameters.redshiftDataParameters.database
    - spec.targetParameters.redshiftDataParameters.sqls
