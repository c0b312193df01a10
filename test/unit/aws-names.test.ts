import { describe, expect, test } from "vitest";
import { formatArn, parseArn } from "../../src/clouds/aws/arn.ts";
import { isRegionName } from "../../src/clouds/aws/connector.ts";
import { ackName } from "../../src/clouds/aws/mapping.ts";
import { problemsOf } from "../../src/engine/resolve/validate.ts";
import { Terminal } from "../../src/kind/errors.ts";
import { kindCalled } from "../support/aws-kinds.ts";

const HERE = { account: "111122223333", region: "us-west-2", partition: "aws" };

test.each([
  ["KmsMasterKeyId", "kmsMasterKeyID"],
  ["SqsManagedSseEnabled", "sqsManagedSSEEnabled"],
  ["AWSAccountId", "awsAccountID"],
  ["RoleARN", "roleARN"],
  ["Arn", "arn"],
  ["IdleTimeout", "idleTimeout"],
])("ACK spells %s as %s", (sdk, ack) => {
  expect(ackName(sdk)).toBe(ack);
});

test("an ARN keeps the colons of its resource", () => {
  const text = "arn:aws-cn:logs:cn-north-1:111122223333:log-group:shop:*";
  expect(parseArn(text)).toMatchObject({ partition: "aws-cn", region: "cn-north-1", resource: "log-group:shop:*" });
  expect(formatArn(parseArn(text))).toBe(text);
  expect(parseArn("arn:aws:sqs")).toBeUndefined();
});

test("a region's name cannot name another host", () => {
  const regions = ["us-west-2", "us-gov-east-1", "eusc-de-east-1"];
  expect([...regions, "", "us-west-2.example.com", "us-west-2/", "us-west-2\n"].filter(isRegionName)).toEqual(regions);
});

describe("adoption fields", () => {
  test.each([
    ["Queue", { queueURL: "https://sqs.us-west-2.amazonaws.com/111122223333/orders" }, { QueueName: "orders" }],
    ["Queue", { queueURL: "https://us-west-2.queue.amazonaws.com/111122223333/a.fifo/" }, { QueueName: "a.fifo" }],
    ["Queue", { queueURL: "http://127.0.0.1:4566/queue/us-west-2/111122223333/orders" }, { QueueName: "orders" }],
    ["Key", { keyID: "arn:aws:kms:us-west-2:111122223333:key/mrk-1" }, { KeyId: "mrk-1" }],
    ["Alias", { name: "shop" }, { AliasName: "alias/shop" }],
    ["Policy", { arn: "arn:aws:iam::aws:policy/Billing" }, { PolicyArn: "arn:aws:iam::aws:policy/Billing" }],
  ])("of a %s, %j, give an id with no host in it", async (kind, fields, id) => {
    expect(await kindCalled(kind).idFromAdoptionFields(HERE, fields, {})).toEqual(id);
  });

  test.each([
    ["Queue", {}, "lack queueURL"],
    ["Queue", { queueURL: "orders" }, "is not a queue's URL"],
    ["Queue", { queueURL: "https://sqs.us-west-2.amazonaws.com/111122223333/a?b" }, "is not a queue's URL"],
    ["Queue", { queueURL: "https://sqs.us-west-2.amazonaws.com/999999999999/orders" }, "is not in account"],
    ["Queue", { queueURL: "https://sqs.eu-west-1.amazonaws.com/111122223333/orders" }, "and region us-west-2"],
    ["Queue", { queueURL: "https://sqs.eusc-de-east-1.amazonaws.eu/111122223333/orders" }, "and region us-west-2"],
    ["Key", { keyID: "alias/shop" }, "is an alias"],
    ["Key", { keyID: "arn:aws:kms:eu-west-1:111122223333:key/mrk-1" }, "and region us-west-2"],
    ["Policy", { arn: "arn:aws:iam::111122223333:role/shop" }, "is not a policy's ARN"],
  ])("of a %s, %j, are terminal", async (kind, fields, message) => {
    const error = await kindCalled(kind)
      .idFromAdoptionFields(HERE, fields, {})
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Terminal);
    expect(error.message).toContain(message);
  });
});

test.each([
  ["Queue", "queueName", "orders.fifo", "../orders"],
  ["Queue", "queueName", "a".repeat(80), "a".repeat(81)],
  ["Alias", "targetKeyID", "mrk-1", "alias/shop"],
])("a %s's %s may be %s, but not %s", (kind, field, good, bad) => {
  const { fields } = kindCalled(kind);
  expect(problemsOf(fields, { [field]: good })).toEqual([]);
  expect(problemsOf(fields, { [field]: bad })).toEqual([expect.stringContaining(`spec.${field}`)]);
});

test("an alias under AWS's own prefix is never created", async () => {
  const creation = { spec: { name: "aws/shop", targetKeyID: "mrk-1" }, tags: {}, token: "" };
  await expect(kindCalled("Alias").create({ once: async () => HERE }, creation)).rejects.toThrow(Terminal);
});
