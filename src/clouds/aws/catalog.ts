import type { ServiceKind } from "./adapt.ts";
import type { AwsService } from "./kind.ts";
import { acmKinds } from "./services/acm/service.ts";
import { applicationAutoScalingKinds } from "./services/applicationautoscaling/service.ts";
import { cloudWatchKinds } from "./services/cloudwatch/service.ts";
import { cloudWatchLogsKinds } from "./services/cloudwatchlogs/service.ts";
import { dynamoDbKinds } from "./services/dynamodb/service.ts";
import { ec2Kinds } from "./services/ec2/service.ts";
import { ecrKinds } from "./services/ecr/service.ts";
import { eksKinds } from "./services/eks/service.ts";
import { eventBridgeKinds } from "./services/eventbridge/service.ts";
import { iamKinds } from "./services/iam/service.ts";
import { kinesisKinds } from "./services/kinesis/service.ts";
import { kmsKinds } from "./services/kms/service.ts";
import { lambdaKinds } from "./services/lambda/service.ts";
import { rdsKinds } from "./services/rds/service.ts";
import { route53Kinds } from "./services/route53/service.ts";
import { s3Kinds } from "./services/s3/service.ts";
import { secretsManagerKinds } from "./services/secretsmanager/service.ts";
import { sfnKinds } from "./services/sfn/service.ts";
import { snsKinds } from "./services/sns/service.ts";
import { sqsKinds } from "./services/sqs/service.ts";
import { ssmKinds } from "./services/ssm/service.ts";

export const awsKinds: ServiceKind[] = [
  ...acmKinds,
  ...applicationAutoScalingKinds,
  ...cloudWatchKinds,
  ...cloudWatchLogsKinds,
  ...dynamoDbKinds,
  ...ec2Kinds,
  ...ecrKinds,
  ...eksKinds,
  ...eventBridgeKinds,
  ...iamKinds,
  ...kinesisKinds,
  ...kmsKinds,
  ...lambdaKinds,
  ...rdsKinds,
  ...route53Kinds,
  ...s3Kinds,
  ...secretsManagerKinds,
  ...sfnKinds,
  ...snsKinds,
  ...sqsKinds,
  ...ssmKinds,
];

export const awsServices: AwsService[] = [...new Set(awsKinds.map(({ service }) => service))];
