apiVersion: eks.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: networked }
spec:
  name: $(name)
  roleARN: arn:aws:iam::123456789012:role/cluster
  resourcesVPCConfig: { subnetIDs: [subnet-a, subnet-b], securityGroupIDs: [sg-a], publicAccessCIDRs: [192.0.2.0/24] }
  clientRequestToken: token-of-$(name)
  bootstrapSelfManagedAddons: false
  version: "1.32"
  accessConfig: { authenticationMode: API_AND_CONFIG_MAP, bootstrapClusterCreatorAdminPermissions: true }
  kubernetesNetworkConfig: { ipFamily: ipv4, serviceIPv4CIDR: 172.20.0.0/16 }
  logging:
    clusterLogging:
      - { enabled: true, types: [api, audit] }
      - { enabled: false, types: [authenticator, controllerManager, scheduler] }
  encryptionConfig: [{ resources: [secrets], provider: { keyARN: arn:aws:kms:us-west-2:123456789012:key/first } }]
  outpostConfig:
    outpostARNs: [arn:aws:outposts:us-west-2:123456789012:outpost/op-1]
    controlPlaneInstanceType: m5.large
    controlPlanePlacement: { groupName: racks }
  tags: { stage: test, team: blue }
test:
  edits:
    resourcesVPCConfig.subnetIDs:
      to: [subnet-b, subnet-c]
      also: { resourcesVPCConfig.securityGroupIDs: [sg-b], resourcesVPCConfig.publicAccessCIDRs: [198.51.100.0/24] }
      removed: $(required)
    logging.clusterLogging:
      to:
        - { enabled: true, types: [audit, scheduler] }
        - { enabled: false, types: [api, authenticator, controllerManager] }
      removed: [{ enabled: false, types: [api, audit, authenticator, controllerManager, scheduler] }]
    version: { to: "1.33", also: { accessConfig.authenticationMode: API }, oneWay: true }
  immutable:
    kubernetesNetworkConfig.serviceIPv4CIDR: 10.0.0.0/16
    encryptionConfig: [{ resources: [secrets], provider: { keyARN: arn:aws:kms:us-west-2:123456789012:key/second } }]
    outpostConfig: { controlPlaneInstanceType: m5.xlarge }
---
apiVersion: eks.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: tuned }
spec:
  name: $(name)
  roleARN: arn:aws:iam::123456789012:role/cluster
  resourcesVPCConfig: { subnetIDs: [subnet-a, subnet-b] }
  deletionProtection: false
  upgradePolicy: { supportType: STANDARD }
  zonalShiftConfig: { enabled: true }
  controlPlaneScalingConfig: { tier: tier-xl }
  kubeAPIServerConfig: { eventTTL: 30m, serviceNodePortRange: { minPort: 20000, maxPort: 30000 } }
  kubeControllerManagerConfig: { horizontalPodAutoscalerControllerConfig: { horizontalPodAutoscalerSyncPeriod: 10s } }
  kubeSchedulerConfig:
    nodeResourcesFit: { scoringStrategy: { type: MostAllocated, resources: [{ name: cpu, weight: 2 }] } }
test:
  edits:
    deletionProtection: { also: { upgradePolicy.supportType: EXTENDED } }
    controlPlaneScalingConfig.tier: { to: tier-2xl, also: { zonalShiftConfig.enabled: false } }
    kubeAPIServerConfig.eventTTL:
      to: 20m
      also:
        kubeAPIServerConfig.serviceNodePortRange: { minPort: 21000, maxPort: 31000 }
        kubeControllerManagerConfig.horizontalPodAutoscalerControllerConfig.horizontalPodAutoscalerSyncPeriod: 12s
        kubeSchedulerConfig.nodeResourcesFit.scoringStrategy:
          type: LeastAllocated
          resources: [{ name: memory, weight: 3 }]
---
apiVersion: eks.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: turned-off }
spec:
  name: $(name)
  roleARN: arn:aws:iam::123456789012:role/cluster
  resourcesVPCConfig: { subnetIDs: [subnet-a, subnet-b], endpointPublicAccess: true, endpointPrivateAccess: false }
  computeConfig: { enabled: true, nodePools: [system], nodeRoleARN: arn:aws:iam::123456789012:role/nodes }
  storageConfig: { blockStorage: { enabled: true } }
  kubernetesNetworkConfig: { elasticLoadBalancing: { enabled: true } }
  accessConfig: { authenticationMode: API }
test:
  edits:
    resourcesVPCConfig.endpointPublicAccess: { also: { resourcesVPCConfig.endpointPrivateAccess: true } }
    computeConfig.enabled:
      also: { storageConfig.blockStorage.enabled: false, kubernetesNetworkConfig.elasticLoadBalancing.enabled: false }
      removedWith: [computeConfig, storageConfig, kubernetesNetworkConfig]
---
apiVersion: eks.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: with-auto-mode-and-hybrid-nodes }
spec:
  name: $(name)
  roleARN: arn:aws:iam::123456789012:role/cluster
  resourcesVPCConfig: { subnetIDs: [subnet-a, subnet-b] }
  computeConfig: { enabled: true, nodePools: [system], nodeRoleARN: arn:aws:iam::123456789012:role/nodes }
  storageConfig: { blockStorage: { enabled: true } }
  kubernetesNetworkConfig: { elasticLoadBalancing: { enabled: true } }
  accessConfig: { authenticationMode: API }
  remoteNetworkConfig: { remoteNodeNetworks: [{ cidrs: [10.1.0.0/16] }], remotePodNetworks: [{ cidrs: [10.2.0.0/16] }] }
test:
  edits:
    remoteNetworkConfig.remotePodNetworks:
      to: [{ cidrs: [10.4.0.0/16] }]
      also:
        remoteNetworkConfig.remoteNodeNetworks: [{ cidrs: [10.3.0.0/16] }]
        computeConfig.nodePools: [general-purpose, system]
---
excused:
  The emulator's resources have no health issues: [status.health]
  Only a cluster that was registered, and not created, has a connector: [status.connectorConfig]
  It can be set once, when Auto Mode is turned on: [spec.computeConfig.nodeRoleARN]
writeOnly: [clientRequestToken, bootstrapSelfManagedAddons, accessConfig.bootstrapClusterCreatorAdminPermissions]
harmlessResets:
  [
    controlPlaneScalingConfig,
    encryptionConfig,
    kubeAPIServerConfig,
    kubeControllerManagerConfig,
    kubeSchedulerConfig,
    logging,
    remoteNetworkConfig,
    resourcesVPCConfig.securityGroupIDs,
    resourcesVPCConfig.subnetIDs,
    upgradePolicy,
    zonalShiftConfig,
  ]
