apiVersion: sqs.services.k8s.aws/v1alpha1
kind: Queue
metadata: { name: queue }
spec: { queueName: $(name)-dead }
---
apiVersion: sqs.services.k8s.aws/v1alpha1
kind: Queue
metadata: { name: standard }
spec:
  queueName: $(name)
  delaySeconds: "5"
  maximumMessageSize: "2048"
  messageRetentionPeriod: "600"
  policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"sns.amazonaws.com"},"Action":"sqs:SendMessage","Resource":"*"}]}'
  receiveMessageWaitTimeSeconds: "10"
  redriveAllowPolicy: '{"redrivePermission":"denyAll"}'
  redrivePolicy: '{"deadLetterTargetArn":"$(queue.status.queueARN)","maxReceiveCount":3}'
  sqsManagedSSEEnabled: "false"
  tags: { stage: test, team: blue }
  visibilityTimeout: "60"
test:
  edits:
    maximumMessageSize: { to: "4096" }
    messageRetentionPeriod: { to: "1200" }
    policy:
      to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"sns.amazonaws.com"},"Action":"sqs:GetQueueUrl","Resource":"*"}]}'
    receiveMessageWaitTimeSeconds: { to: "20" }
    redriveAllowPolicy: { to: '{"redrivePermission":"allowAll"}' }
    redrivePolicy: { to: '{"deadLetterTargetArn":"$(queue.status.queueARN)","maxReceiveCount":5}' }
    visibilityTimeout: { to: "90" }
  immutable: { queueName: $(name)-other }
---
apiVersion: sqs.services.k8s.aws/v1alpha1
kind: Queue
metadata: { name: encrypted-fifo }
spec:
  queueName: $(name).fifo
  fifoQueue: "true"
  contentBasedDeduplication: "true"
  deduplicationScope: messageGroup
  fifoThroughputLimit: perMessageGroupId
  kmsDataKeyReusePeriodSeconds: "600"
  kmsMasterKeyID: alias/aws/sqs
test:
  edits:
    fifoThroughputLimit: { to: perQueue }
    deduplicationScope: { to: queue, also: { fifoThroughputLimit: perQueue } }
    kmsDataKeyReusePeriodSeconds: { to: "900" }
    kmsMasterKeyID: { to: alias/other }
---
harmlessResets:
  [
    contentBasedDeduplication,
    deduplicationScope,
    delaySeconds,
    fifoThroughputLimit,
    kmsDataKeyReusePeriodSeconds,
    maximumMessageSize,
    receiveMessageWaitTimeSeconds,
    sqsManagedSSEEnabled,
    visibilityTimeout,
  ]
