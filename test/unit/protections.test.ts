import { describe, expect, test } from "vitest";
import { desiredFieldsOf } from "../../src/engine/resolve/desired.ts";
import { keepProtections } from "../../src/engine/resolve/protections.ts";
import { type Field, isResettable, leavesOf } from "../../src/kind/field.ts";
import { awsKinds } from "../../src/registry/all-kinds.ts";
import { isWithin, type Json, type JsonObject, withPath } from "../../src/util/json.ts";
import { readExample } from "../conformance/example.ts";
import { advisoryOf, inMemory, redeclare } from "../support/in-memory-kind.ts";

const kinds = new Map(awsKinds.map((kind) => [`${kind.service.name}/${kind.kind}`, kind]));

test.each([...kinds])("each field of %s that a removal would reset says whether it protects", (_name, kind) => {
  const harmless = readExample(kind.service.name, kind)?.about.harmlessResets ?? [];
  const reset = leavesOf(kind.fields)
    .filter(({ path, field }) => isResettable(field) && !field.protects && path !== kind.tagging?.field)
    .map(({ path }) => path);
  const undecided = reset.filter((path) => !harmless.some((each) => isWithin(path, each)));
  expect(undecided, "need the rule protects, or a place in the example's harmlessResets").toEqual([]);
  expect(
    harmless.filter((each) => !reset.some((path) => isWithin(path, each))),
    "are listed needlessly",
  ).toEqual([]);
});

const guard: Field = { type: "boolean", default: false, protects: true };
const text: Field = { type: "string" };

describe("a field that protects", () => {
  test("stays when it is removed, with an advisory in status and plan, until its default is declared", async () => {
    const { cloud, apply } = inMemory({ guard });
    const object = await apply({ guard: true }, {}, {});
    const advice =
      "spec.guard is left as it is, since omitting a field never lowers a protection. To lower it, declare it as false";
    expect(cloud).toMatchObject({ resource: { guard: true }, writes: 1 });
    expect(advisoryOf(object)).toContain(advice);
    expect(await object.plan()).toMatchObject({ action: "none", notes: [advice] });
    await redeclare(object, { guard: false });
    await redeclare(object, {});
    expect([cloud.resource.guard, advisoryOf(object)]).toEqual([false, undefined]);
  });

  test("stays when its parent is removed, inside the call that resets its sibling", async () => {
    const members = { guard, size: { type: "integer", default: 1 } } as const;
    const { cloud, apply } = inMemory({ parent: { type: "object", members } });
    await apply({ parent: { guard: true, size: 5 } }, {});
    expect(cloud.resource.parent).toEqual({ guard: true, size: 1 });
  });

  test.each<[string, Field, Json, Json, Json]>([
    ["a list", { type: "list", items: text }, ["a"], [], []],
    ["a map", { type: "map", items: text }, { a: "b" }, {}, {}],
    ["a string that is reset by omission", { type: "string", whenOmitted: "clear" }, "key", "", undefined],
    ["a field that is always held", { ...guard, whenOmitted: "enforce" }, true, false, false],
    [
      "an object whose members inherit the rule",
      { type: "object", members: { on: { type: "boolean", default: false } } },
      { on: true },
      { on: false },
      { on: false },
    ],
  ])("may be %s", async (_name, field, value, lowering, lowered) => {
    const { cloud, apply } = inMemory({ setting: { ...field, protects: true } });
    const object = await apply({ setting: value }, {});
    expect(cloud.resource.setting).toEqual(value);
    await redeclare(object, { setting: lowering });
    expect(cloud.resource.setting).toEqual(lowered);
  });

  test("may be a member of an object that is compared whole", async () => {
    const { cloud, apply } = inMemory({
      rule: { type: "object", members: { guard, note: text }, normalize: (value) => value, whenOmitted: "clear" },
    });
    const object = await apply({ rule: { guard: true, note: "a" } }, { rule: { note: "b" } });
    expect(cloud.resource.rule).toEqual({ guard: true, note: "b" });
    await redeclare(object, {});
    expect(cloud.resource.rule).toEqual({ guard: true });
  });

  test("may be a member of a list's item, and goes with that item", async () => {
    const items: Field = { type: "object", members: { id: text, guard } };
    const { cloud, apply } = inMemory({ rules: { type: "list", items, itemKey: "id" } });
    const guarded = (id: string) => ({ id, guard: true });
    const object = await apply({ rules: [guarded("a"), guarded("b")] }, { rules: [{ id: "c" }, { id: "a" }] });
    expect(cloud.resource.rules).toEqual([{ id: "c" }, guarded("a")]);
    expect(advisoryOf(object)).toContain("spec.rules[a].guard is left as it is");
  });
});

/** What a held leaf of an AWS kind is to become, from its live value. */
function statusInputOf(name: string, path: string, live: Json, declared: JsonObject) {
  const goal = desiredFieldsOf(kinds.get(name), declared, { managedPaths: [path], created: true, excluded: [] }).find(
    (each) => each.path === path,
  );
  return keepProtections(goal, declared, withPath({}, path, live)).value;
}

const policyOf = (...Statement: JsonObject[]) => JSON.stringify({ Version: "2012-10-17", Statement });
const DENY = { Effect: "Deny", Principal: "*", Action: "*" };
const GRANT = { Effect: "Allow", Principal: { Service: "sns.amazonaws.com" }, Action: "*" };
const DEFER_TO_IAM = { Effect: "Allow", Principal: { AWS: "arn:aws:iam::111122223333:root" }, Action: "kms:*" };
const RETENTION = "objectLockConfiguration.rule.defaultRetention";

test.each<[string, string, Json, JsonObject?]>([
  ["eks/Cluster", "resourcesVPCConfig.publicAccessCIDRs", ["192.0.2.0/24"]],
  [
    "eks/Cluster",
    "resourcesVPCConfig.endpointPrivateAccess",
    true,
    { resourcesVPCConfig: { endpointPublicAccess: false } },
  ],
  ["eks/Cluster", "computeConfig.enabled", true],
  ["lambda/EventSourceMapping", "functionResponseTypes", ["ReportBatchItemFailures"]],
  ["sqs/Queue", "redrivePolicy", '{"maxReceiveCount":3}'],
  ["rds/DBInstance", "deletionProtection", true],
  ["rds/DBInstance", "multiAZ", true],
  ["rds/DBCluster", "manageMasterUserPassword", true],
  ["sqs/Queue", "messageRetentionPeriod", "1209600"],
  ["sqs/Queue", "kmsMasterKeyID", "alias/own", { sqsManagedSSEEnabled: "false" }],
  ["sqs/Queue", "policy", policyOf(DENY)],
  ["kms/Key", "policy", policyOf(GRANT)],
  ["kms/Key", "policy", policyOf(DEFER_TO_IAM, DENY)],
  ["lambda/Function", "vpcConfig.subnetIDs", ["subnet-1"]],
  ["s3/Bucket", `${RETENTION}.days`, 30],
])("removing %s's %s leaves %j", (name, path, live, declared = {}) => {
  expect(statusInputOf(name, path, live, declared)).toEqual(live);
});

test.each<[string, string, Json, Json | undefined, JsonObject?]>([
  ["sqs/Queue", "messageRetentionPeriod", "60", "345600"],
  ["sqs/Queue", "kmsMasterKeyID", "alias/own", ""],
  ["sqs/Queue", "policy", policyOf(GRANT), ""],
  ["sqs/Queue", "policy", policyOf(DENY, GRANT), policyOf(DENY)],
  ["s3/Bucket", "policy", policyOf(GRANT, DENY), policyOf(DENY)],
  ["kms/Key", "policy", policyOf(DEFER_TO_IAM, GRANT, DENY), policyOf(DEFER_TO_IAM, DENY)],
  ["kms/Key", "policy", policyOf(DEFER_TO_IAM, GRANT), undefined],
  ["rds/DBCluster", "manageMasterUserPassword", true, false, { masterUserPassword: "text" }],
  ["eks/Cluster", "computeConfig.nodePools", ["system"], [], { computeConfig: { enabled: false } }],
  ["lambda/Function", "vpcConfig.securityGroupIDs", ["sg-1"], [], { vpcConfig: { subnetIDs: [] } }],
  ["s3/Bucket", `${RETENTION}.days`, 30, undefined, withPath({}, `${RETENTION}.years`, 1)],
  ["s3/Bucket", `${RETENTION}.days`, 30, undefined, withPath({}, `${RETENTION}.mode`, "")],
])("removing %s's %s turns %j into %j", (name, path, live, reset, declared = {}) => {
  expect(statusInputOf(name, path, live, declared)).toEqual(reset);
});

test("a parameter group keeps demanding TLS, and resets its other overrides", () => {
  const live = { "rds.force_ssl": "1", ssl_min_protocol_version: "TLSv1", work_mem: "64" };
  const outcome = (declared: JsonObject) => statusInputOf("rds/DBParameterGroup", "parameterOverrides", live, declared);
  expect(outcome({})).toEqual({ "rds.force_ssl": "1" });
  expect(outcome({ parameterOverrides: { work_mem: "8" } })).toEqual({ "rds.force_ssl": "1", work_mem: "8" });
  expect(outcome({ parameterOverrides: { "rds.force_ssl": "0" } })).toEqual({ "rds.force_ssl": "0" });
});

test("a lifecycle rule whose filter is removed does not expire the whole bucket", () => {
  const rule = { id: "logs", status: "Enabled", expiration: { days: 7 } };
  const live = [{ ...rule, filter: { prefix: "logs/" } }];
  const outcome = (wanted: JsonObject) =>
    statusInputOf("s3/Bucket", "lifecycle.rules", live, { lifecycle: { rules: [wanted] } });
  expect(outcome(rule)).toEqual(live);
  for (const scope of [{ filter: {} }, { prefix: "old/" }])
    expect(outcome({ ...rule, ...scope })).toEqual([{ ...rule, ...scope }]);
});

test("an alias's permission whose source is removed does not let every source in", () => {
  const permission = { statementID: "s3", action: "lambda:InvokeFunction", principal: "s3.amazonaws.com" };
  const live = [{ ...permission, sourceAccount: "111122223333" }];
  expect(statusInputOf("lambda/Alias", "permissions", live, { permissions: [permission] })).toEqual(live);
});
