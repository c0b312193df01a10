# A shop: orders go to a topic, on to a queue, and to a function that may use a table and a bucket. Apply it in any order.
# ACK's API has no reference to a queue, so put your own account and region into the ARNs. AWS charges for a KMS key.
apiVersion: lambda.services.k8s.aws/v1alpha1
kind: EventSourceMapping
metadata:
  name: shop-orders
spec:
  functionRef:
    from:
      name: shop-worker
  eventSourceARN: arn:aws:sqs:us-west-2:123456789012:moorline-example-shop-orders
  batchSize: 5
---
apiVersion: lambda.services.k8s.aws/v1alpha1
kind: Function
metadata:
  name: shop-worker
spec:
  name: moorline-example-shop-worker
  runtime: python3.13
  handler: index.handler
  roleRef:
    from:
      name: shop-worker
  environment:
    variables:
      TABLE: moorline-example-shop-orders
      BUCKET: moorline-example-shop-receipts-123456789012
  code:
    # A zip of index.py, whose handler only counts the orders.
    zipFile: UEsDBBQAAAAAAAAAIQBS/v4USAAAAEgAAAAIAAAAaW5kZXgucHlkZWYgaGFuZGxlcihldmVudCwgY29udGV4dCk6CiAgICBwcmludChsZW4oZXZlbnRbIlJlY29yZHMiXSksICJvcmRlcnMiKQpQSwECFAMUAAAAAAAAACEAUv7+FEgAAABIAAAACAAAAAAAAAAAAAAApAEAAAAAaW5kZXgucHlQSwUGAAAAAAEAAQA2AAAAbgAAAAAA
---
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: shop-worker
spec:
  name: moorline-example-shop-worker
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}]
    }
  policyRefs:
    - from:
        name: shop-worker
---
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Policy
metadata:
  name: shop-worker
spec:
  name: moorline-example-shop-worker
  policyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [
        {
          "Effect": "Allow",
          "Action": ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"],
          "Resource": "arn:aws:sqs:us-west-2:123456789012:moorline-example-shop-orders"
        },
        {
          "Effect": "Allow",
          "Action": "dynamodb:PutItem",
          "Resource": "arn:aws:dynamodb:us-west-2:123456789012:table/moorline-example-shop-orders"
        },
        {
          "Effect": "Allow",
          "Action": "kms:Decrypt",
          "Resource": "*",
          "Condition": {"StringEquals": {"kms:ViaService": "dynamodb.us-west-2.amazonaws.com"}}
        },
        {
          "Effect": "Allow",
          "Action": "s3:PutObject",
          "Resource": "arn:aws:s3:::moorline-example-shop-receipts-123456789012/*"
        }
      ]
    }
---
apiVersion: sns.services.k8s.aws/v1alpha1
kind: Subscription
metadata:
  name: shop-orders
spec:
  topicRef:
    from:
      name: shop-orders
  protocol: sqs
  endpoint: arn:aws:sqs:us-west-2:123456789012:moorline-example-shop-orders
  rawMessageDelivery: true
---
apiVersion: sqs.services.k8s.aws/v1alpha1
kind: Queue
metadata:
  name: shop-orders
spec:
  queueName: moorline-example-shop-orders
  visibilityTimeout: 60
  redrivePolicy: |
    {"deadLetterTargetArn": "arn:aws:sqs:us-west-2:123456789012:moorline-example-shop-failed", "maxReceiveCount": 5}
  policy: |
    {
      "Version": "2012-10-17",
      "Statement": [{
        "Effect": "Allow",
        "Principal": {"Service": "sns.amazonaws.com"},
        "Action": "sqs:SendMessage",
        "Resource": "arn:aws:sqs:us-west-2:123456789012:moorline-example-shop-orders",
        "Condition": {"ArnEquals": {"aws:SourceArn": "arn:aws:sns:us-west-2:123456789012:moorline-example-shop-orders"}}
      }]
    }
---
apiVersion: sqs.services.k8s.aws/v1alpha1
kind: Queue
metadata:
  name: shop-failed
spec:
  queueName: moorline-example-shop-failed
  messageRetentionPeriod: 1209600
---
apiVersion: sns.services.k8s.aws/v1alpha1
kind: Topic
metadata:
  name: shop-orders
spec:
  name: moorline-example-shop-orders
  kmsMasterKeyRef:
    from:
      name: shop
---
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata:
  name: shop-orders
spec:
  tableName: moorline-example-shop-orders
  billingMode: PAY_PER_REQUEST
  attributeDefinitions:
    - attributeName: id
      attributeType: S
  keySchema:
    - attributeName: id
      keyType: HASH
  sseSpecification:
    enabled: true
    sseType: KMS
    kmsMasterKeyRef:
      from:
        name: shop
---
apiVersion: s3.services.k8s.aws/v1alpha1
kind: Bucket
metadata:
  name: shop-receipts
spec:
  name: moorline-example-shop-receipts-123456789012
  versioning:
    status: Enabled
  publicAccessBlock:
    blockPublicACLs: true
    blockPublicPolicy: true
    ignorePublicACLs: true
    restrictPublicBuckets: true
---
apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata:
  name: shop
  annotations:
    kms.services.k8s.aws/pending-window-in-days: "7"
spec:
  description: Encrypts the shop's orders
  enableKeyRotation: true
