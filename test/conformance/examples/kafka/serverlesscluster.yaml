apiVersion: kafka.services.k8s.aws/v1alpha1
kind: ServerlessCluster
metadata: { name: events }
spec:
  name: $(name)
  serverless:
    clientAuthentication: { sasl: { iam: { enabled: true } } }
    vpcConfigs: [{ subnetIDs: [subnet-0a, subnet-0b], securityGroupIDs: [sg-0a] }]
  policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"firehose.amazonaws.com"},"Action":"kafka:CreateVpcConnection","Resource":"*"}]}'
  tags: { stage: test, team: blue }
test:
  edits:
    policy:
      to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"firehose.amazonaws.com"},"Action":"kafka:GetBootstrapBrokers","Resource":"*"}]}'
---
harmlessResets:
  - associatedSCRAMSecrets
  - provisioned.brokerNodeGroupInfo
  - provisioned.clientAuthentication.tls.certificateAuthorityARNList
  - provisioned.clientAuthentication.unauthenticated
  - provisioned.enhancedMonitoring
  - provisioned.openMonitoring
excused:
  Only a provisioned cluster has it, which is imported as a Cluster. That kind's steps cover the shared code, and a case covers this kind's use of it:
    [spec.provisioned, spec.associatedSCRAMSecrets]
withoutUid: The claim stores the ARN, which is never reused
