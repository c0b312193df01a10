apiVersion: athena.services.k8s.aws/v1alpha1
kind: WorkGroup
metadata: { name: reports }
spec:
  name: $(name)
  configuration:
    additionalConfiguration: '{"NotebookVersion":"Athena notebook version 1"}'
    bytesScannedCutoffPerQuery: 100000000
    engineVersion: { selectedEngineVersion: Athena engine version 3 }
    resultConfiguration:
      outputLocation: s3://results/reports/
      encryptionConfiguration: { encryptionOption: SSE_KMS }
test:
  fill: { except: [configuration.engineVersion.effectiveEngineVersion] }
  edits:
    configuration.additionalConfiguration: { to: "{}" }
    configuration.resultConfiguration.encryptionConfiguration.encryptionOption: { to: CSE_KMS }
---
harmlessResets: [description, configuration.engineVersion.selectedEngineVersion, configuration.requesterPaysEnabled]
excused:
  Athena ignores it in requests: [spec.configuration.engineVersion.effectiveEngineVersion]
  It has one value:
    - spec.configuration.queryResultsS3AccessGrantsConfiguration.authenticationType
    - spec.configuration.resultConfiguration.aclConfiguration.s3ACLOption
