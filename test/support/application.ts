import { DynamoDB } from "@aws-sdk/client-dynamodb";
import { Lambda } from "@aws-sdk/client-lambda";
import { S3 } from "@aws-sdk/client-s3";
import { SNS } from "@aws-sdk/client-sns";
import { expect } from "vitest";
import { clientOf } from "../../dev/lab/aws.ts";
import { arnOf } from "../conformance/arns.ts";
import type { World } from "./world.ts";

/* What the cloud has of the example application. */

export const APPLICATION = "8-application.yaml";
export const APPLICATION_SERVICES = ["dynamodb", "iam", "kms", "lambda", "s3", "sns", "sqs"];

const ORDERS = "moorline-example-shop-orders";
const WORKER = "moorline-example-shop-worker";

async function inventory({ aws, lab }: World) {
  const [sns, lambda] = [clientOf(SNS, lab), clientOf(Lambda, lab)];
  const keys = await Promise.all((await aws.kms.listKeys()).Keys.map(({ KeyId }) => aws.kms.describeKey({ KeyId })));
  const all = {
    buckets: (await clientOf(S3, lab).listBuckets()).Buckets,
    functions: (await lambda.listFunctions()).Functions,
    keys: keys.map(({ KeyMetadata }) => KeyMetadata).filter(({ KeyState }) => KeyState === "Enabled"),
    mappings: (await lambda.listEventSourceMappings({ EventSourceArn: arnOf("sqs", ORDERS) })).EventSourceMappings,
    policies: (await aws.iam.listPolicies({ Scope: "Local" })).Policies,
    queues: (await aws.sqs.listQueues()).QueueUrls,
    roles: (await aws.iam.listRoles()).Roles,
    subscriptions: (await sns.listSubscriptions()).Subscriptions,
    tables: (await clientOf(DynamoDB, lab).listTables()).TableNames,
    topics: (await sns.listTopics()).Topics,
  };
  const isShops = (item) => JSON.stringify(item).includes("shop");
  return Object.fromEntries(Object.entries(all).map(([name, items = []]) => [name, items.filter(isShops)]));
}

/** There is one of each resource, and each reference has reached the cloud. */
export async function expectApplication(world: World) {
  const found = await inventory(world);
  const [[key], [role], [policy], [topic], [worker]] = ["keys", "roles", "policies", "topics", "functions"].map(
    (name) => found[name],
  );
  const { queues, ...single } = found;
  expect(queues).toHaveLength(2);
  expect(Object.keys(single).filter((name) => single[name].length !== 1)).toEqual([]);
  expect(found).toMatchObject({
    functions: [{ Role: role.Arn }],
    mappings: [{ FunctionArn: worker.FunctionArn, EventSourceArn: expect.stringContaining(ORDERS), BatchSize: 5 }],
    subscriptions: [{ TopicArn: topic.TopicArn, Endpoint: expect.stringContaining(ORDERS) }],
  });
  const { Table } = await clientOf(DynamoDB, world.lab).describeTable({ TableName: ORDERS });
  const { Attributes } = await clientOf(SNS, world.lab).getTopicAttributes(topic);
  const { AttachedPolicies } = await world.aws.iam.listAttachedRolePolicies({ RoleName: WORKER });
  expect(Table.SSEDescription.KMSMasterKeyArn).toContain(key.KeyId);
  expect(Attributes.KmsMasterKeyId).toContain(key.KeyId);
  expect(AttachedPolicies).toMatchObject([{ PolicyArn: policy.Arn }]);
}

export async function expectNoApplication(world: World) {
  expect(Object.values(await inventory(world)).flat()).toEqual([]);
}
