apiVersion: ssm.services.k8s.aws/v1alpha1
kind: ResourceDataSync
metadata: { name: inventory }
spec:
  syncName: $(name)
  syncType: SyncToDestination
  s3Destination:
    bucketName: inventory
    region: us-west-2
    prefix: nodes
    syncFormat: JsonSerDe
    awsKMSKeyARN: arn:aws:kms:us-west-2:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab
    destinationDataSharing: { destinationDataSharingType: Organization }
test:
  immutable: { syncType: SyncFromSource }
---
apiVersion: ssm.services.k8s.aws/v1alpha1
kind: ResourceDataSync
metadata: { name: explorer }
spec:
  syncName: $(name)
  syncType: SyncFromSource
  syncSource:
    sourceType: AwsOrganizations
    sourceRegions: [us-west-2, us-east-1]
    includeFutureRegions: true
    enableAllOpsDataSources: true
    awsOrganizationsSource:
      organizationSourceType: OrganizationalUnits
      organizationalUnits: [{ organizationalUnitID: ou-ab12-11111111 }, { organizationalUnitID: ou-ab12-22222222 }]
---
harmlessResets: [syncSource.enableAllOpsDataSources, syncSource.includeFutureRegions]
excused:
  There is only one format: [spec.s3Destination.syncFormat]
withoutParent: A sync has no parent
