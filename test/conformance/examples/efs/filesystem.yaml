apiVersion: efs.services.k8s.aws/v1alpha1
kind: FileSystem
metadata: { name: shared }
spec:
  encrypted: true
  kmsKeyID: arn:aws:kms:us-west-2:123456789012:key/files
  performanceMode: generalPurpose
  throughputMode: provisioned
  provisionedThroughputInMiBps: 10.5
  backup: true
  backupPolicy: { status: ENABLED }
  fileSystemProtection: { replicationOverwriteProtection: DISABLED }
  lifecyclePolicies:
    [
      { transitionToIA: AFTER_30_DAYS },
      { transitionToArchive: AFTER_90_DAYS },
      { transitionToPrimaryStorageClass: AFTER_1_ACCESS },
    ]
  policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"*"},"Action":"elasticfilesystem:ClientMount"}]}'
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    backupPolicy.status: { to: DISABLED }
    fileSystemProtection.replicationOverwriteProtection: { to: ENABLED }
    policy:
      to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"*"},"Action":"elasticfilesystem:ClientWrite"}]}'
---
apiVersion: efs.services.k8s.aws/v1alpha1
kind: FileSystem
metadata: { name: one-zone }
spec:
  availabilityZoneName: us-west-2a
  throughputMode: bursting
  tags: [{ key: Name, value: $(name) }]
test:
  edits: { throughputMode: { to: elastic } }
---
harmlessResets: [fileSystemProtection, lifecyclePolicies]
excused:
  A case covers it, since a replication blocks the deletion:
    [spec.replicationConfiguration, status.replicationConfigurationStatus]
