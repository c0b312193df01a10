apiVersion: emrserverless.services.k8s.aws/v1alpha1
kind: Application
metadata: { name: spark }
spec:
  name: $(name)
  type: Spark
  releaseLabel: emr-7.1.0
  maximumCapacity: { cpu: 16 vCPU, memory: 64 GB, disk: 200 GB }
test:
  fill: { except: [workerTypeSpecifications.imageConfiguration.resolvedImageDigest] }
---
harmlessResets:
  - initialCapacity
  - monitoringConfiguration.cloudWatchLoggingConfiguration.logTypes
  - runtimeConfiguration
  - workerTypeSpecifications
excused:
  Only EMR sets it: [spec.workerTypeSpecifications.imageConfiguration.resolvedImageDigest]
