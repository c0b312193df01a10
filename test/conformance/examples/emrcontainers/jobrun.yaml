apiVersion: emrcontainers.services.k8s.aws/v1alpha1
kind: VirtualCluster
metadata: { name: spark }
spec:
  name: for-$(name)
  containerProvider: { type_: EKS, id: analytics, info: { eksInfo: { namespace: $(name) } } }
---
apiVersion: emrcontainers.services.k8s.aws/v1alpha1
kind: JobRun
metadata: { name: report }
spec:
  name: $(name)
  virtualClusterRef: { from: { name: spark } }
  executionRoleARN: arn:aws:iam::123456789012:role/spark
  releaseLabel: emr-7.1.0-latest
  jobDriver:
    sparkSubmitJobDriver:
      entryPoint: s3://jobs/report.py
      entryPointArguments: [--month, "3"]
      sparkSubmitParameters: --conf spark.executor.instances=2
  configurationOverrides: |
    MonitoringConfiguration:
      S3MonitoringConfiguration: { LogUri: s3://jobs/logs }
  tags: { stage: test, team: blue }
test:
  immutable: { jobDriver: { sparkSubmitJobDriver: { entryPoint: "s3://jobs/other.py" } } }
---
undeletable: A deletion cancels the job, and EMR keeps its record
