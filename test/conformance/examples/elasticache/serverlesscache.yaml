apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: ServerlessCache
metadata: { name: sessions }
spec:
  serverlessCacheName: $(name)
  description: Sessions
  engine: redis
  majorEngineVersion: "7"
  cacheUsageLimits:
    dataStorage: { minimum: 1, maximum: 10, unit: GB }
    eCPUPerSecond: { minimum: 1000, maximum: 5000 }
  dailySnapshotTime: "03:00"
  snapshotRetentionLimit: 7
  snapshotARNsToRestore: ["arn:aws:s3:::backups/dump.rdb"]
  kmsKeyID: arn:aws:kms:us-west-2:123456789012:key/first
  securityGroupIDs: [sg-11111111, sg-22222222]
  subnetIDs: [subnet-11111111, subnet-22222222]
  userGroupID: application
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    engine: { to: valkey }
    majorEngineVersion: { to: "8" }
    dailySnapshotTime: { to: "04:00" }
    securityGroupIDs: { removed: $(left) }
---
excused:
  GB is the only unit: [spec.cacheUsageLimits.dataStorage.unit]
harmlessResets: [cacheUsageLimits.dataStorage.minimum, cacheUsageLimits.eCPUPerSecond.minimum, securityGroupIDs]
