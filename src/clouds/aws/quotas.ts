/* AWS's default request quotas. An account shares them with all of its other users, such as external-dns and pipelines. */
import { globOf } from "../../util/text.ts";

export interface Quota {
  /** The operations that it limits, where `*` is a wildcard. An operation falls under the first quota that names it. */
  operations: string[];
  /** Calls a second, for an account and region. Where regions differ, the lowest. */
  rate: number;
  /** The size of the token bucket, where AWS has one. */
  burst?: number;
  /** The operations count together. Otherwise each has the quota to itself. */
  shared?: boolean;
  /** AWS throttles these operations, but no published figure is known, so this one is a cautious guess. */
  assumed?: boolean;
}

/** The part of each quota that Moorline uses by default. */
export const QUOTA_SHARE = 0.5;

const each = (rate: number, ...operations: string[]): Quota => ({ operations, rate });
const together = (rate: number, ...operations: string[]): Quota => ({ operations, rate, shared: true });
const bucket = (burst: number, rate: number, ...operations: string[]): Quota => ({ operations, rate, burst });

const READS = ["Describe*", "Get*", "Head*", "List*"];

function unpublished(reads: number, writes: number): Quota[] {
  return [together(reads, ...READS), together(writes, "*")].map((quota) => ({
    ...quota,
    burst: quota.rate * 2,
    assumed: true,
  }));
}

/** By the prefix of the service's IAM actions, so that a plugin's kinds share the quotas of the built-in ones. */
const QUOTAS: Record<string, Quota[]> = {
  acm: [each(1, "ImportCertificate"), each(8, "ListCertificates"), each(10, ...READS, "Delete*"), each(5, "*")],
  "acm-pca": [each(1, "Create*"), each(20, ...READS), each(10, "*")],
  apigateway: [{ ...together(10, "*"), burst: 40 }],
  "application-autoscaling": unpublished(20, 10),
  aps: [{ ...each(10, "*"), assumed: true }],
  cloudformation: unpublished(20, 10),
  cloudwatch: [each(3, "PutMetricAlarm", "DeleteAlarms"), each(9, "DescribeAlarms"), each(10, "*")],
  dynamodb: [
    together(2500, "DescribeTable", "ListTables"),
    each(100, "GetResourcePolicy"),
    each(5, "ListBackups", "TagResource", "UntagResource"),
    each(10, ...READS, "DeleteBackup"),
    each(50, "*"),
  ],
  ec2: [
    bucket(4, 0.3, "CreateVpcEndpoint", "ModifyVpcEndpoint", "DeleteVpcEndpoints"),
    bucket(10, 1, "CreateNatGateway", "DeleteNatGateway"),
    bucket(100, 10, "CreateTags", "DeleteTags"),
    bucket(100, 20, ...READS),
    bucket(50, 5, "*"),
  ],
  ecr: unpublished(40, 20),
  ecs: [bucket(50, 20, ...READS), bucket(50, 5, "*Service"), bucket(20, 1, "*")],
  eks: unpublished(20, 10),
  elasticloadbalancing: [
    { ...together(10, ...READS), burst: 40 },
    bucket(10, 0.2, "CreateLoadBalancer", "SetSubnets"),
    { ...together(3, "*"), burst: 20 },
  ],
  events: [together(50, "*")],
  firehose: [each(5, "*")],
  iam: unpublished(20, 10),
  kinesis: [each(20, "DescribeStreamSummary"), each(5, "*")],
  kms: [
    each(100, "ListGrants"),
    each(500, ...READS),
    each(50, "CreateGrant", "RevokeGrant"),
    each(15, "PutKeyPolicy", "ScheduleKeyDeletion"),
    each(10, "TagResource"),
    each(5, "*"),
  ],
  lambda: [each(100, "GetFunction"), each(15, "GetPolicy"), together(15, "*")],
  logs: [each(10, "CreateLogGroup", "DeleteLogGroup", "DescribeLogGroups"), each(5, "*")],
  rds: unpublished(20, 10),
  route53: [together(5, "*")],
  route53resolver: [together(5, "*")],
  s3: unpublished(200, 20),
  secretsmanager: [
    each(40_000, "DescribeSecret"),
    each(10_000, "GetSecretValue"),
    each(100, "ListSecrets"),
    together(50, "*ResourcePolicy"),
    together(50, "PutSecretValue", "UpdateSecret*", "*Replica*"),
    together(50, "TagResource", "UntagResource"),
    each(50, "*"),
  ],
  ses: [together(1, "*")],
  sns: [
    each(1, "PutDataProtectionPolicy"),
    each(10, "ListTagsForResource", "TagResource", "UntagResource"),
    each(15, "ListPlatformApplications"),
    each(100, "Subscribe", "Unsubscribe"),
    each(30, "*"),
  ],
  // SQS has no quota for these calls.
  sqs: [],
  ssm: [
    each(3, "PutParameter", "DeleteParameter", "DescribeParameters"),
    together(40, "GetParameter", "GetParameters", "GetParametersByPath"),
    ...unpublished(20, 10),
  ],
  states: [bucket(200, 20, "DescribeStateMachine"), bucket(100, 5, "ListStateMachines"), bucket(100, 1, "*")],
  wafv2: [each(5, ...READS), each(1, "*")],
};

/** The services for which no figure is known. Their resources are few, and slow to change. */
const UNPUBLISHED = `airflow aoss athena autoscaling backup bedrock bedrock-agentcore cassandra cloudfront cloudtrail
  codeartifact cognito-idp dsql ecr-public elasticache elasticfilesystem emr-containers emr-serverless es glue kafka memorydb mq
  network-firewall networkmanager organizations pipes quicksight ram rbin s3files s3tables s3vectors sagemaker`.split(
  /\s+/,
);

/** `undefined` for a service that is not built in. */
export function quotasOf(actionPrefix: string): Quota[] | undefined {
  if (UNPUBLISHED.includes(actionPrefix)) return unpublished(10, 4);
  return Object.hasOwn(QUOTAS, actionPrefix) ? QUOTAS[actionPrefix] : undefined;
}

export function quotaOf(actionPrefix: string, operation: string): Quota | undefined {
  return quotasOf(actionPrefix)?.find(({ operations }) => operations.some((name) => globOf(name).test(operation)));
}
