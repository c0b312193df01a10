apiVersion: networkfirewall.services.k8s.aws/v1alpha1
kind: Firewall
metadata: { name: edge }
spec:
  firewallName: $(name)
  firewallPolicyARN: arn:aws:network-firewall:us-east-1:123456789012:firewall-policy/edge
  vpcID: vpc-0123456789abcdef0
  subnetMappings: [{ subnetID: subnet-0a, ipAddressType: IPV4 }, { subnetID: subnet-0b, ipAddressType: IPV4 }]
  deleteProtection: false
  firewallPolicyChangeProtection: false
  subnetChangeProtection: false
  encryptionConfiguration: { type_: CUSTOMER_KMS, keyID: 1234abcd-12ab-34cd-56ef-1234567890ab }
  loggingConfiguration:
    logDestinationConfigs:
      - { logType: ALERT, logDestinationType: CloudWatchLogs, logDestination: { logGroup: alerts } }
      - { logType: FLOW, logDestinationType: S3, logDestination: { bucketName: flows } }
test:
  fill: {}
---
harmlessResets: [description, subnetMappings]
