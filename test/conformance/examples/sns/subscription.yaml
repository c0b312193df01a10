apiVersion: sns.services.k8s.aws/v1alpha1
kind: Topic
metadata: { name: topic }
spec: { name: $(name) }
---
apiVersion: sns.services.k8s.aws/v1alpha1
kind: Subscription
metadata: { name: firehose }
spec:
  topicRef: { from: { name: topic } }
  protocol: firehose
  endpoint: arn:aws:firehose:us-west-2:123456789012:deliverystream/$(name)
  deliveryPolicy: '{"healthyRetryPolicy":{"minDelayTarget":1,"maxDelayTarget":60,"numRetries":5,"numMaxDelayRetries":0,"numNoDelayRetries":0,"numMinDelayRetries":0,"backoffFunction":"linear"},"sicklyRetryPolicy":null,"throttlePolicy":null,"requestPolicy":null,"guaranteed":false}'
  filterPolicy: '{"order":{"state":["paid"]}}'
  filterPolicyScope: MessageBody
  rawMessageDelivery: "true"
  redrivePolicy: '{"deadLetterTargetArn":"arn:aws:sqs:us-west-2:123456789012:dead"}'
  subscriptionRoleARN: arn:aws:iam::123456789012:role/writer
test:
  edits:
    deliveryPolicy:
      to: '{"healthyRetryPolicy":{"minDelayTarget":1,"maxDelayTarget":60,"numRetries":6,"numMaxDelayRetries":0,"numNoDelayRetries":0,"numMinDelayRetries":0,"backoffFunction":"linear"},"sicklyRetryPolicy":null,"throttlePolicy":null,"requestPolicy":null,"guaranteed":false}'
    filterPolicy:
      to: '{"state":["paid"]}'
      also: { filterPolicyScope: MessageAttributes }
      removedWith: [filterPolicyScope]
    redrivePolicy: { to: '{"deadLetterTargetArn":"arn:aws:sqs:us-west-2:123456789012:lost"}' }
    subscriptionRoleARN: { to: arn:aws:iam::123456789012:role/other }
  immutable: { endpoint: arn:aws:firehose:us-west-2:123456789012:deliverystream/other }
---
withoutUid: AWS assigns its id, and never reuses it
harmlessResets: [deliveryPolicy, filterPolicy, filterPolicyScope, rawMessageDelivery]
