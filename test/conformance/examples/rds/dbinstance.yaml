harmlessResets:
  [
    autoMinorVersionUpgrade,
    copyTagsToSnapshot,
    databaseInsightsMode,
    domain,
    enableCloudwatchLogsExports,
    enableCustomerOwnedIP,
    enableIAMDatabaseAuthentication,
    maxAllocatedStorage,
    monitoringInterval,
    networkType,
    processorFeatures,
    promotionTier,
    publiclyAccessible,
    vpcSecurityGroupIDs,
  ]
givenWholeSpec: [CreateDBInstanceReadReplica, ModifyDBInstance, RestoreDBInstanceFromDBSnapshot]
