apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata: { name: key }
spec: { description: key-of-$(name) }
---
apiVersion: s3tables.services.k8s.aws/v1alpha1
kind: TableBucket
metadata: { name: lake }
spec:
  name: $(name)
  encryptionConfiguration: { sseAlgorithm: "aws:kms", kmsKeyRef: { from: { name: key } } }
  storageClassConfiguration: { storageClass: INTELLIGENT_TIERING }
  maintenanceConfiguration:
    icebergUnreferencedFileRemoval:
      status: enabled
      settings: { icebergUnreferencedFileRemoval: { unreferencedDays: 7, nonCurrentDays: 30 } }
  policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::123456789012:root"},"Action":"s3tables:GetTable","Resource":"*"}]}'
  tags: { team: blue, stage: test }
test:
  edits:
    encryptionConfiguration.kmsKeyARN: {}
    maintenanceConfiguration: { removed: $(left) }
    policy:
      to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::123456789012:root"},"Action":"s3tables:ListTables","Resource":"*"}]}'
---
apiVersion: s3tables.services.k8s.aws/v1alpha1
kind: TableBucket
metadata: { name: plain }
spec: { name: $(name), encryptionConfiguration: { sseAlgorithm: AES256 } }
test:
  edits:
    encryptionConfiguration.sseAlgorithm:
      to: "aws:kms"
      also: { encryptionConfiguration.kmsKeyARN: $(key.status.ackResourceMetadata.arn) }
---
harmlessResets: [maintenanceConfiguration]
