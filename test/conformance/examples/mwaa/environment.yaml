apiVersion: mwaa.services.k8s.aws/v1alpha1
kind: Environment
metadata: { name: airflow }
spec:
  name: $(name)
  airflowVersion: 2.10.3
  executionRoleARN: arn:aws:iam::123456789012:role/airflow
  sourceBucketARN: arn:aws:s3:::workflows
  dagS3Path: dags
  networkConfiguration: { securityGroupIDs: [sg-1, sg-2], subnetIDs: [subnet-1, subnet-2] }
  airflowConfigurationOptions: { core.default_timezone: utc }
test:
  fill: {}
