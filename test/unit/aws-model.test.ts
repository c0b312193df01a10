import { Athena } from "@aws-sdk/client-athena";
import { CloudFront } from "@aws-sdk/client-cloudfront";
import { ElastiCache } from "@aws-sdk/client-elasticache";
import { CreateRule$, Rbin } from "@aws-sdk/client-rbin";
import { NormalizedSchema } from "@smithy/core/schema";
import { afterAll, expect, test } from "vitest";
import { faultsOf } from "../../dev/aws-model/check.ts";
import { ModelledAws } from "../../dev/aws-model/modelled-aws.ts";
import { clientOf } from "../../dev/lab/aws.ts";
import { freePort } from "../../dev/lab/port.ts";
import { startProxy } from "../../dev/lab/proxy.ts";

const model = new ModelledAws();
const proxy = await startProxy(`http://127.0.0.1:${await freePort()}`, [model.standIn]);
afterAll(() => proxy.stop());

const connect = (type) => clientOf(type, { emulator: proxy });
const rule = {
  ResourceType: "EBS_SNAPSHOT",
  RetentionPeriod: { RetentionPeriodValue: 3, RetentionPeriodUnit: "DAYS" },
};

test("a request is checked for unknown, missing and mistyped members", () => {
  const request = { RetentionPeriod: { RetentionPeriodValue: "3", RetentionPeriodUnit: "DAYS", Days: 3 } };
  expect(faultsOf(NormalizedSchema.of(CreateRule$[4]), request, "CreateRule")).toEqual([
    "CreateRule.ResourceType is required",
    'CreateRule.RetentionPeriod.RetentionPeriodValue has the wrong type: "3"',
    "CreateRule.RetentionPeriod.Days is not in the model",
  ]);
});

test("a resource is listed after its decoy, on a later page, and a write to the decoy is a violation", async () => {
  const rbin = connect(Rbin);
  const { Identifier } = await rbin.createRule(rule);
  const { Rules, NextToken } = await rbin.listRules({ ResourceType: rule.ResourceType });
  expect(Rules).toMatchObject([{ Identifier: expect.stringMatching(/decoy$/) }]);
  expect((await rbin.listRules({ ResourceType: rule.ResourceType, NextToken })).Rules).toMatchObject([{ Identifier }]);
  await expect(rbin.deleteRule({ Identifier: Rules[0].Identifier })).rejects.toThrow();
  expect(model.violations.splice(0)).toEqual(["rbin:DeleteRule: DeleteRule wrote to a sibling of the Rule"]);
});

test("a resource refuses writes until a read has shown its passing state, and keeps its tags", async () => {
  const [client, named] = [connect(ElastiCache), { ServerlessCacheName: "sessions" }];
  const Tags = [{ Key: "team", Value: "a&b" }];
  await client.createServerlessCache({ ...named, Engine: "valkey", SubnetIds: ["a", "b"], Tags });
  await expect(client.deleteServerlessCache(named)).rejects.toMatchObject({ name: "InvalidServerlessCacheStateFault" });
  const [cache] = (await client.describeServerlessCaches(named)).ServerlessCaches;
  expect(cache).toMatchObject({ Status: "creating", SubnetIds: ["a", "b"], CreateTime: expect.any(Date) });
  expect((await client.listTagsForResource({ ResourceName: cache.ARN })).TagList).toEqual(Tags);
  await client.deleteServerlessCache(named);
  expect((await client.describeServerlessCaches(named)).ServerlessCaches).toMatchObject([{ Status: "deleting" }]);
  await expect(client.describeServerlessCaches(named)).rejects.toMatchObject({ name: "ServerlessCacheNotFoundFault" });
});

test("a write needs the current revision", async () => {
  const client = connect(CloudFront);
  const { CachePolicy, ETag } = await client.createCachePolicy({ CachePolicyConfig: { Name: "short", MinTTL: 1 } });
  const update = { Id: CachePolicy.Id, IfMatch: ETag, CachePolicyConfig: { Name: "short", MinTTL: 2 } };
  await client.updateCachePolicy(update);
  expect((await client.getCachePolicy({ Id: CachePolicy.Id })).CachePolicy.CachePolicyConfig.MinTTL).toBe(2);
  await expect(client.updateCachePolicy(update)).rejects.toThrow();
  expect(model.violations.splice(0)).toEqual([
    "cloudfront:UpdateCachePolicy: UpdateCachePolicy lacks the current ETag",
  ]);
});

test("a name is unique within its parent", async () => {
  const client = connect(Athena);
  const create = (WorkGroup) =>
    client.createPreparedStatement({ WorkGroup, StatementName: "a", QueryStatement: WorkGroup });
  await Promise.all(["one", "two"].map(create));
  await expect(create("one")).rejects.toMatchObject({ name: "InvalidRequestException" });
  const { PreparedStatement } = await client.getPreparedStatement({ WorkGroup: "two", StatementName: "a" });
  expect(PreparedStatement).toMatchObject({ QueryStatement: "two", WorkGroupName: "two" });
});
