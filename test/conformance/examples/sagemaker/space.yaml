apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: Space
metadata: { name: notebooks }
spec:
  domainID: d-0123456789ab
  spaceName: $(name)
  ownershipSettings: { ownerUserProfileName: ada }
  spaceSharingSettings: { sharingType: Private }
  spaceSettings:
    appType: JupyterLab
    customFileSystems: [{ efsFileSystem: {} }, { fSxLustreFileSystem: {} }, { s3FileSystem: {} }]
test:
  fill: {}
  immutable:
    ownershipSettings: { ownerUserProfileName: grace }
    spaceSharingSettings: { sharingType: Shared }
---
harmlessResets:
  - spaceSettings
