apiVersion: kafka.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: events }
spec:
  name: $(name)
  kafkaVersion: 3.6.0
  numberOfBrokerNodes: 2
  brokerNodeGroupInfo:
    instanceType: kafka.m5.4xlarge
    brokerAZDistribution: DEFAULT
    clientSubnets: [subnet-0a, subnet-0b]
    securityGroups: [sg-0a]
    connectivityInfo: { networkType: IPV4, publicAccess: { type: SERVICE_PROVIDED_EIPS } }
    storageInfo:
      { ebsStorageInfo: { volumeSize: 100, provisionedThroughput: { enabled: true, volumeThroughput: 250 } } }
  encryptionInfo:
    encryptionAtRest: { dataVolumeKMSKeyID: "arn:aws:kms:us-east-1:123456789012:key/0a" }
    encryptionInTransit: { clientBroker: TLS, inCluster: true }
  associatedSCRAMSecrets: ["arn:aws:secretsmanager:us-east-1:123456789012:secret:AmazonMSK_shop"]
  policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"firehose.amazonaws.com"},"Action":"kafka:CreateVpcConnection","Resource":"*"}]}'
test:
  fill:
    { except: [clientAuthentication, configurationInfo, enhancedMonitoring, loggingInfo, openMonitoring, rebalancing] }
  immutable: { brokerNodeGroupInfo.brokerAZDistribution: OTHER }
  edits:
    brokerNodeGroupInfo.connectivityInfo.publicAccess.type: { to: DISABLED }
    brokerNodeGroupInfo.storageInfo.ebsStorageInfo.provisionedThroughput.volumeThroughput: { to: 300 }
    brokerNodeGroupInfo.storageInfo.ebsStorageInfo.volumeSize: { to: 200, oneWay: true }
    brokerNodeGroupInfo.connectivityInfo.networkType: { to: DUAL, oneWay: true }
    storageMode: { to: TIERED, oneWay: true }
    kafkaVersion: { to: 3.7.x, oneWay: true }
    policy:
      to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"firehose.amazonaws.com"},"Action":"kafka:GetBootstrapBrokers","Resource":"*"}]}'
---
apiVersion: kafka.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: monitored }
spec:
  name: $(name)
  kafkaVersion: 3.6.0
  numberOfBrokerNodes: 3
  brokerNodeGroupInfo: { instanceType: express.m7g.large, clientSubnets: [subnet-0a, subnet-0b, subnet-0c] }
test:
  fill:
    { except: [associatedSCRAMSecrets, brokerNodeGroupInfo, clientAuthentication, encryptionInfo, policy, storageMode] }
---
apiVersion: kafka.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: authenticated }
spec:
  name: $(name)
  kafkaVersion: 3.6.0
  numberOfBrokerNodes: 2
  brokerNodeGroupInfo: { instanceType: kafka.m5.large, clientSubnets: [subnet-0a, subnet-0b] }
  encryptionInfo: { encryptionInTransit: { clientBroker: TLS } }
test:
  fill:
    except:
      [
        associatedSCRAMSecrets,
        brokerNodeGroupInfo,
        configurationInfo,
        encryptionInfo,
        enhancedMonitoring,
        loggingInfo,
        openMonitoring,
        policy,
        rebalancing,
        storageMode,
      ]
  edits:
    encryptionInfo.encryptionInTransit.clientBroker: { to: TLS_PLAINTEXT }
    numberOfBrokerNodes: { to: 4 }
---
harmlessResets:
  - associatedSCRAMSecrets
  - brokerNodeGroupInfo
  - clientAuthentication.tls.certificateAuthorityARNList
  - clientAuthentication.unauthenticated
  - enhancedMonitoring
  - openMonitoring
withoutUid: The claim stores the ARN, which is never reused
