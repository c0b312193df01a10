apiVersion: kafka.services.k8s.aws/v1alpha1
kind: VPCConnection
metadata: { name: shop }
spec:
  targetClusterARN: arn:aws:kafka:us-east-1:123456789012:cluster/$(name)/0a
  authentication: SASL_IAM
  vpcID: vpc-0a
  clientSubnets: [subnet-0a, subnet-0b]
  securityGroups: [sg-0a]
  tags: { stage: test, team: blue }
