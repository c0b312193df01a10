apiVersion: v1
kind: Secret
metadata: { name: $(name) }
stringData: { first: First-password-1, second: Second-password-2 }
---
apiVersion: opensearchservice.services.k8s.aws/v1alpha1
kind: Domain
metadata: { name: production }
spec:
  name: $(name)
  engineVersion: OpenSearch_2.17
  accessPolicies: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"123456789012"},"Action":"es:ESHttpGet","Resource":"*"}]}'
  advancedOptions: { indices.fielddata.cache.size: "40" }
  advancedSecurityOptions:
    enabled: true
    anonymousAuthEnabled: false
    internalUserDatabaseEnabled: true
    masterUserOptions: { masterUserName: admin, masterUserPassword: { name: $(name), key: first } }
  autoTuneOptions:
    desiredState: ENABLED
    useOffPeakWindow: false
    maintenanceSchedules:
      - {
          startAt: "2030-01-02T03:00:00Z",
          duration: { value: 2, unit: HOURS },
          cronExpressionForRecurrence: cron(0 3 ? * 1 *),
        }
  clusterConfig:
    instanceType: r6g.large.search
    instanceCount: 3
    dedicatedMasterEnabled: true
    dedicatedMasterType: m6g.large.search
    dedicatedMasterCount: 3
    warmEnabled: true
    warmType: ultrawarm1.medium.search
    warmCount: 2
    coldStorageOptions: { enabled: true }
    multiAZWithStandbyEnabled: true
    zoneAwarenessEnabled: true
    zoneAwarenessConfig: { availabilityZoneCount: 3 }
  domainEndpointOptions: { enforceHTTPS: true, tlsSecurityPolicy: Policy-Min-TLS-1-2-2019-07 }
  ebsOptions: { ebsEnabled: true, volumeType: gp3, volumeSize: 100, iops: 3000, throughput: 125 }
  encryptionAtRestOptions: { enabled: true, kmsKeyID: "arn:aws:kms:us-west-2:123456789012:key/first" }
  nodeToNodeEncryptionOptions: { enabled: true }
  ipAddressType: ipv4
  logPublishingOptions:
    SEARCH_SLOW_LOGS: { enabled: true, cloudWatchLogsLogGroupARN: "arn:aws:logs:us-west-2:123456789012:log-group:slow" }
  offPeakWindowOptions: { enabled: true, offPeakWindow: { windowStartTime: { hours: 2, minutes: 30 } } }
  softwareUpdateOptions: { autoSoftwareUpdateEnabled: true }
  vpcOptions: { subnetIDs: [subnet-11111111, subnet-22222222, subnet-33333333], securityGroupIDs: [sg-11111111] }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    engineVersion: { to: OpenSearch_2.19, also: { ipAddressType: dualstack }, oneWay: true }
    accessPolicies:
      to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"123456789012"},"Action":"es:ESHttp*","Resource":"*"}]}'
    advancedOptions: { to: { indices.fielddata.cache.size: "60" }, removed: $(left) }
    advancedSecurityOptions.masterUserOptions.masterUserPassword:
      to: { name: $(name), key: second }
      also: { advancedSecurityOptions.masterUserOptions.masterUserName: root }
    autoTuneOptions.desiredState: {}
    clusterConfig.instanceCount:
      to: 6
      also:
        clusterConfig.instanceType: r6g.xlarge.search
        clusterConfig.dedicatedMasterType: m6g.xlarge.search
        clusterConfig.dedicatedMasterCount: 5
        clusterConfig.warmType: ultrawarm1.large.search
        clusterConfig.warmCount: 3
        clusterConfig.multiAZWithStandbyEnabled: false
        clusterConfig.zoneAwarenessConfig.availabilityZoneCount: 2
        ebsOptions.volumeSize: 200
        ebsOptions.iops: 4000
        ebsOptions.throughput: 250
        offPeakWindowOptions.offPeakWindow.windowStartTime.hours: 4
        offPeakWindowOptions.offPeakWindow.windowStartTime.minutes: 0
    logPublishingOptions:
      to:
        {
          INDEX_SLOW_LOGS:
            { enabled: true, cloudWatchLogsLogGroupARN: "arn:aws:logs:us-west-2:123456789012:log-group:slow" },
        }
    vpcOptions.securityGroupIDs: { also: { vpcOptions.subnetIDs: [subnet-11111111] }, removed: $(left) }
---
apiVersion: opensearchservice.services.k8s.aws/v1alpha1
kind: Domain
metadata: { name: sign-in }
spec:
  name: $(name)
  advancedSecurityOptions:
    enabled: true
    masterUserOptions: { masterUserARN: "arn:aws:iam::123456789012:role/admin" }
    jwtOptions: { enabled: true, publicKey: first, rolesKey: roles, subjectKey: sub }
    sAMLOptions:
      enabled: true
      idp: { entityID: "https://idp.example.com", metadataContent: <EntityDescriptor/> }
      masterBackendRole: admins
      masterUserName: admin
      rolesKey: roles
      sessionTimeoutMinutes: 60
      subjectKey: name
  aimlOptions: { naturalLanguageQueryGenerationOptions: { desiredState: ENABLED } }
  cognitoOptions:
    { enabled: true, identityPoolID: first, userPoolID: first, roleARN: "arn:aws:iam::123456789012:role/first" }
  domainEndpointOptions:
    customEndpointEnabled: true
    customEndpoint: search.example.com
    customEndpointCertificateARN: arn:aws:acm:us-west-2:123456789012:certificate/first
test:
  edits:
    advancedSecurityOptions.sAMLOptions.sessionTimeoutMinutes:
      also:
        advancedSecurityOptions.jwtOptions: { enabled: true, publicKey: second, rolesKey: groups, subjectKey: email }
        advancedSecurityOptions.sAMLOptions.idp: { entityID: "https://sso.example.com", metadataContent: <Other/> }
        advancedSecurityOptions.sAMLOptions.rolesKey: groups
        advancedSecurityOptions.sAMLOptions.subjectKey: email
        cognitoOptions:
          {
            enabled: true,
            identityPoolID: second,
            userPoolID: second,
            roleARN: "arn:aws:iam::123456789012:role/second",
          }
---
excused:
  A case has it, since it rules out its siblings:
    - spec.advancedSecurityOptions.sAMLOptions.enabled
    - spec.autoTuneOptions.useOffPeakWindow
    - spec.clusterConfig.dedicatedMasterEnabled
    - spec.clusterConfig.warmEnabled
    - spec.clusterConfig.zoneAwarenessEnabled
    - spec.domainEndpointOptions.customEndpointEnabled
  The emulator does not show it:
    - status.changeProgressDetails.initiatedBy
    - status.changeProgressDetails.lastUpdatedTime
    - status.changeProgressDetails.message
    - status.changeProgressDetails.startTime
    - status.domainEndpointV2HostedZoneID
    - status.endpointV2
    - status.modifyingProperties
    - status.serviceSoftwareOptions
  The service cannot turn it off or change it:
    - spec.advancedSecurityOptions.enabled
    - spec.encryptionAtRestOptions
    - spec.nodeToNodeEncryptionOptions
  It can be on only while fine-grained access control is being turned on:
    [spec.advancedSecurityOptions.anonymousAuthEnabled]
  The variant's other settings need this value: [spec.ebsOptions.ebsEnabled, spec.ebsOptions.volumeType]
withoutUid: No read shows an id or a creation time of the domain itself
extended: [advancedOptions]
harmlessResets:
  - advancedOptions
  - advancedSecurityOptions.anonymousAuthEnabled
  - autoTuneOptions
  - logPublishingOptions
  - softwareUpdateOptions
  - vpcOptions
