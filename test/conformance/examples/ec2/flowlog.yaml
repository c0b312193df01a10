apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: vpc }
spec: { cidrBlocks: [10.0.0.0/16] }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: FlowLog
metadata: { name: to-bucket }
spec:
  resourceID: $(vpc.status.vpcID)
  resourceType: VPC
  trafficType: REJECT
  logDestinationType: s3
  logDestination: arn:aws:s3:::logs/flows
  logFormat: ${srcaddr} ${dstaddr}
  maxAggregationInterval: 60
  destinationOptions: { fileFormat: parquet, hiveCompatiblePartitions: true, perHourPartition: true }
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: FlowLog
metadata: { name: to-group }
spec:
  resourceID: $(vpc.status.vpcID)
  resourceType: VPC
  trafficType: ALL
  logGroupName: $(name)
  deliverLogsPermissionARN: arn:aws:iam::123456789012:role/flows
---
excused:
  Only the reply to a create has it, and a refusal is shown as a condition: [status.clientToken, status.unsuccessful]
