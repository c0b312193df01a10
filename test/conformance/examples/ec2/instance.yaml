apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: vpc }
spec: { cidrBlocks: [10.0.0.0/16] }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: { name: subnet }
spec: { vpcRef: { from: { name: vpc } }, cidrBlock: 10.0.0.0/24, availabilityZone: us-west-2a }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata: { name: group }
spec: { name: group, description: $(name), vpcRef: { from: { name: vpc } } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata: { name: second-group }
spec: { name: second-group, description: $(name), vpcRef: { from: { name: vpc } } }
---
apiVersion: iam.services.k8s.aws/v1alpha1
kind: InstanceProfile
metadata: { name: profile }
spec: { name: profile-of-$(name) }
---
apiVersion: iam.services.k8s.aws/v1alpha1
kind: InstanceProfile
metadata: { name: second-profile }
spec: { name: second-profile-of-$(name) }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Instance
metadata: { name: web }
spec:
  imageID: ami-12345678
  instanceType: t3.micro
  subnetRef: { from: { name: subnet } }
  securityGroupIDs: [$(group.status.id)]
  iamInstanceProfile: { name: $(profile.spec.name) }
  keyName: admin
  minCount: 1
  maxCount: 1
  userData: ZWNobyBoaQ==
  privateIPAddress: 10.0.0.10
  creditSpecification: { cpuCredits: standard }
  cpuOptions: { coreCount: 1, threadsPerCore: 2, nestedVirtualization: disabled }
  capacityReservationSpecification: { capacityReservationPreference: none }
  ebsOptimized: true
  enclaveOptions: { enabled: false }
  hibernationOptions: { configured: true }
  instanceInitiatedShutdownBehavior: terminate
  maintenanceOptions: { autoRecovery: disabled }
  metadataOptions:
    httpEndpoint: enabled
    httpProtocolIPv6: disabled
    httpPutResponseHopLimit: 2
    httpTokens: required
    instanceMetadataTags: disabled
  monitoring: { enabled: true }
  placement: { availabilityZone: us-west-2a, tenancy: dedicated }
  privateDNSNameOptions:
    { enableResourceNameDNSAAAARecord: false, enableResourceNameDNSARecord: true, hostnameType: ip-name }
  sourceDestCheckEnabled: false
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    creditSpecification.cpuCredits: { to: unlimited }
    iamInstanceProfile.name: { to: $(second-profile.spec.name) }
    securityGroupIDs: { to: [$(second-group.status.id)], removed: $(left) }
  immutable: { placement.availabilityZone: us-west-2b }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: LaunchTemplate
metadata: { name: template }
spec: { name: $(name), data: { imageID: ami-12345678 } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Instance
metadata: { name: launched }
spec:
  launchTemplate: { launchTemplateRef: { from: { name: template } }, launchTemplateName: $(name), version: "1" }
  iamInstanceProfile: { arn: $(profile.status.ackResourceMetadata.arn) }
  blockDeviceMappings:
    - deviceName: /dev/sdf
      virtualName: data
      ebs:
        deleteOnTermination: false
        encrypted: true
        iops: 3000
        kmsKeyID: alias/data
        outpostARN: arn:aws:outposts:us-west-2:123456789012:outpost/op-1
        throughput: 125
        volumeSize: 20
        volumeType: gp3
  networkInterfaces:
    - { deviceIndex: 0, subnetID: $(subnet.status.subnetID), associatePublicIPAddress: true, deleteOnTermination: true }
  elasticGPUSpecification: [{ type: eg1.medium }]
  elasticInferenceAccelerators: [{ count: 1, type_: eia2.medium }]
  instanceMarketOptions:
    marketType: spot
    spotOptions:
      blockDurationMinutes: 60
      instanceInterruptionBehavior: terminate
      maxPrice: "0.1"
      spotInstanceType: one-time
      validUntil: "2040-01-02T03:04:05Z"
  licenseSpecifications:
    [{ licenseConfigurationARN: "arn:aws:license-manager:us-west-2:123456789012:license-configuration:lic-1" }]
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    iamInstanceProfile.arn: { to: $(second-profile.status.ackResourceMetadata.arn) }
---
excused:
  It changes only while the instance is stopped, which a case of its own shows:
    - spec.capacityReservationSpecification
    - spec.cpuOptions
    - spec.ebsOptimized
    - spec.instanceType
    - spec.kernelID
    - spec.placement
    - spec.privateDNSNameOptions.hostnameType
    - spec.ramDiskID
    - spec.userData
  It blocks the deletion, which a case of its own shows: [spec.disableAPIStop, spec.disableAPITermination]
  It is sent as it is at the launch, and cannot be combined with the fields above or needs what the emulator lacks:
    - spec.blockDeviceMappings.ebs.snapshotID
    - spec.blockDeviceMappings.noDevice
    - spec.ipv6AddressCount
    - spec.ipv6Addresses
    - spec.networkInterfaces
    - spec.securityGroups
  It comes from the image, and the emulator has none:
    - status.bootMode
    - status.enaSupport
    - status.platform
    - status.platformDetails
    - status.productCodes
    - status.tpmSupport
    - status.usageOperation
    - status.usageOperationUpdateTime
  The emulator attaches no such thing to an instance:
    - status.capacityReservationID
    - status.elasticGPUAssociations
    - status.elasticInferenceAcceleratorAssociations
    - status.ipv6Address
    - status.licenses
    - status.outpostARN
    - status.spotInstanceRequestID
notCalled:
  The emulator gives a Spot Instance no request: [CancelSpotInstanceRequests]
harmlessResets:
  - iamInstanceProfile
  - instanceInitiatedShutdownBehavior
  - monitoring
  - securityGroupIDs
  - sourceDestCheckEnabled
