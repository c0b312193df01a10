apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata: { name: symmetric }
spec:
  description: $(name)
  enableKeyRotation: true
  keySpec: SYMMETRIC_DEFAULT
  keyUsage: ENCRYPT_DECRYPT
  multiRegion: true
  origin: AWS_KMS
  policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Sid":"First","Principal":{"AWS":"arn:aws:iam::123456789012:root"},"Action":"kms:*","Resource":"*"}]}'
  tags: [{ tagKey: stage, tagValue: test }, { tagKey: team, tagValue: blue }]
test:
  edits:
    policy:
      to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Sid":"Second","Principal":{"AWS":"arn:aws:iam::123456789012:root"},"Action":"kms:*","Resource":"*"}]}'
      removed: '{"Version":"2012-10-17","Id":"key-default-1","Statement":[{"Sid":"Enable IAM User Permissions","Effect":"Allow","Principal":{"AWS":"arn:aws:iam::123456789012:root"},"Action":"kms:*","Resource":"*"}]}'
---
apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata: { name: signing }
spec: { description: $(name), keySpec: ECC_NIST_P256, keyUsage: SIGN_VERIFY }
---
apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata: { name: hmac-with-a-policy-that-locks-itself }
spec:
  description: $(name)
  keySpec: HMAC_256
  keyUsage: GENERATE_VERIFY_MAC
  bypassPolicyLockoutSafetyCheck: true
  policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::123456789012:root"},"Action":["kms:Describe*","kms:Get*","kms:List*","kms:Schedule*","kms:Tag*"],"Resource":"*"}]}'
---
excused:
  The emulator has no custom key stores: [spec.customKeyStoreID, status.cloudHsmClusterID]
  Only a key that is scheduled for deletion has it, and by then the object is gone: [status.deletionDate]
  Only a key with imported material has it, and the emulator imports none: [status.expirationModel, status.validTo]
  Only a key with replicas has it, and no kind makes one:
    - status.multiRegionConfiguration.replicaKeys.arn
    - status.multiRegionConfiguration.replicaKeys.region
    - status.pendingDeletionWindowInDays
notCalled:
  Only restoring a key calls it: [CancelKeyDeletion, EnableKey]
  The API server refuses an edit of the description, so only its drift or adoption calls it: [UpdateKeyDescription]
writeOnly: [bypassPolicyLockoutSafetyCheck]
harmlessResets: [description]
