/**
 * By ACK's name of the service: the tags that another AWS service puts on its resources, and without which that
 * service's role may no longer act on them. A tag by which users themselves grant access is not among them, since
 * removing a grant must apply.
 */
export const SERVICE_TAGS: Record<string, string[]> = {
  acm: ["emr-container:endpoint:managed-certificate"],
  autoscaling: ["AmazonECSManaged", "eks:cluster-name", "eks:nodegroup-name"],
  cloudwatch: ["AWSRDSCustom"],
  ec2: [
    "AMQManaged",
    "AWSApplicationMigrationServiceManaged",
    "AWSElasticDisasterRecoveryManaged",
    "AWSMSKManaged",
    "AWSNetworkFirewallManaged",
    "AWSRDSCustom",
    "AmazonElastiCacheManaged",
    "AmazonFSx",
    "AmazonMWAAManaged",
    "FMManaged",
    "GuardDutyManaged",
    "OSISManaged",
    "OpenSearchManaged",
    "VpcLatticeManaged",
    "aws.cloudfront.vpcorigin",
    "eks:nodegroup-name",
    "refactor-spaces:application-id",
    "refactor-spaces:environment-id",
  ],
  eventbridge: ["AWSRDSCustom"],
  rds: ["awsbackup-restore-test"],
  sagemaker: [
    "sagemaker:domain-arn",
    "sagemaker:project-id",
    "sagemaker:project-name",
    "sagemaker:space-arn",
    "sagemaker:user-profile-arn",
  ],
  secretsmanager: ["AWSRDSCustom"],
  sqs: ["AWSRDSCustom"],
};
