apiVersion: cloudwatch.services.k8s.aws/v1alpha1
kind: MetricStream
metadata: { name: chosen }
spec:
  name: $(name)
  firehoseARN: arn:aws:firehose:us-west-2:123456789012:deliverystream/metrics
  roleARN: arn:aws:iam::123456789012:role/metrics
  outputFormat: json
  includeLinkedAccountsMetrics: true
  includeFilters: [{ namespace: AWS/EC2, metricNames: [CPUUtilization] }, { namespace: AWS/SQS }]
  statisticsConfigurations:
    - additionalStatistics: [p99]
      includeMetrics: [{ namespace: AWS/EC2, metricName: CPUUtilization }]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
---
apiVersion: cloudwatch.services.k8s.aws/v1alpha1
kind: MetricStream
metadata: { name: most }
spec:
  name: $(name)
  firehoseARN: arn:aws:firehose:us-west-2:123456789012:deliverystream/metrics
  roleARN: arn:aws:iam::123456789012:role/metrics
  outputFormat: opentelemetry1.0
  excludeFilters: [{ namespace: AWS/EC2, metricNames: [NetworkIn] }, { namespace: AWS/Usage }]
---
harmlessResets: [includeLinkedAccountsMetrics, statisticsConfigurations]
