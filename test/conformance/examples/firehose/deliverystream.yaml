apiVersion: v1
kind: Secret
metadata: { name: $(name)-endpoint }
stringData: { key: first-key, other: second-key }
---
apiVersion: firehose.services.k8s.aws/v1alpha1
kind: DeliveryStream
metadata: { name: logs }
spec:
  deliveryStreamName: $(name)
  deliveryStreamType: DirectPut
  deliveryStreamEncryptionConfiguration:
    { keyType: CUSTOMER_MANAGED_CMK, keyARN: "arn:aws:kms:us-west-2:123456789012:key/first" }
  httpEndpointDestinationConfiguration:
    endpointConfiguration:
      { url: "https://logs.example.com/in", name: logs, accessKey: { name: $(name)-endpoint, key: key } }
    roleARN: arn:aws:iam::123456789012:role/firehose
    s3Configuration:
      bucketARN: arn:aws:s3:::failed-logs
      roleARN: arn:aws:iam::123456789012:role/firehose
      encryptionConfiguration: { kmsEncryptionConfig: { awsKMSKeyARN: "arn:aws:kms:us-west-2:123456789012:key/first" } }
test:
  fill: {}
  edits:
    deliveryStreamEncryptionConfiguration.keyARN: {}
    httpEndpointDestinationConfiguration.endpointConfiguration.accessKey: { to: { name: $(name)-endpoint, key: other } }
    httpEndpointDestinationConfiguration.s3Configuration.encryptionConfiguration:
      to: { noEncryptionConfig: NoEncryption }
---
apiVersion: firehose.services.k8s.aws/v1alpha1
kind: DeliveryStream
metadata: { name: plain }
spec:
  deliveryStreamName: $(name)
  deliveryStreamEncryptionConfiguration: { keyType: AWS_OWNED_CMK }
  httpEndpointDestinationConfiguration:
    endpointConfiguration: { url: "https://logs.example.com/in" }
    s3Configuration:
      bucketARN: arn:aws:s3:::failed-logs
      roleARN: arn:aws:iam::123456789012:role/firehose
      encryptionConfiguration: { noEncryptionConfig: NoEncryption }
test:
  edits:
    deliveryStreamEncryptionConfiguration.keyType:
      to: CUSTOMER_MANAGED_CMK
      also: { deliveryStreamEncryptionConfiguration.keyARN: "arn:aws:kms:us-west-2:123456789012:key/first" }
---
writeOnly: [httpEndpointDestinationConfiguration.endpointConfiguration.accessKey]
harmlessResets: [httpEndpointDestinationConfiguration.requestConfiguration.commonAttributes]
