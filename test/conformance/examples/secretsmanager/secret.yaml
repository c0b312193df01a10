apiVersion: v1
kind: Secret
metadata: { name: $(name)-input }
stringData: { first: first value, second: second value }
---
apiVersion: secretsmanager.services.k8s.aws/v1alpha1
kind: Secret
metadata: { name: replicated }
spec:
  name: $(name)
  description: First
  forceOverwriteReplicaSecret: true
  kmsKeyID: alias/first
  replicaRegions: [{ region: eu-west-1 }, { region: us-east-2, kmsKeyID: alias/ohio }]
  secretString: { name: $(name)-input, key: first }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    kmsKeyID: { to: alias/second }
    replicaRegions:
      to: [{ region: eu-north-1, kmsKeyID: alias/stockholm }, { region: us-east-2, kmsKeyID: alias/ohio }]
    secretString: { to: { name: $(name)-input, key: second } }
  immutable: { name: $(name)-other }
---
excused:
  The emulator does not record when a replica is read: [status.replicationStatus.lastAccessedDate]
notCalled:
  Only restoring a secret calls it: [RestoreSecret]
writeOnly: [forceOverwriteReplicaSecret]
harmlessResets: [description, kmsKeyID]
