import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { MOORLINE } from "../../dev/lab/operator.ts";
import { policyFor } from "../../src/clouds/aws/permissions.ts";
import { sizeOf, splitPolicy } from "../../src/clouds/aws/split-policy.ts";
import { awsServices as services } from "../../src/registry/all-kinds.ts";

const iamPolicy = (...flags: string[]) =>
  spawnSync(process.execPath, [MOORLINE, "iam-policy", ...flags], { encoding: "utf8" });

test.each(services)("$name lists only operations that its SDK has", async (service) => {
  const client = await service.createClient({ region: "us-west-2" });
  const { reads, lists = [], writes } = service.permissions;
  const methodOf = (operation: string) => operation.replace(/^./, (first) => first.toLowerCase());
  expect([...reads, ...lists, ...writes].filter((operation) => !(methodOf(operation) in client))).toEqual([]);
});

test("statements have distinct names that IAM takes, and no action has a wildcard", () => {
  const { Statement } = policyFor(services, { readOnly: false });
  expect(new Set(Statement.map(({ Sid }) => Sid)).size).toBe(Statement.length);
  expect(Statement.filter(({ Sid }) => !/^[a-z0-9]+$/i.test(Sid))).toEqual([]);
  expect(Statement.flatMap(({ Action }) => Action).filter((action) => action.includes("*"))).toEqual([]);
});

test("a role is passed or linked only to a named service, unless the kind ServiceLinkedRole links it", () => {
  const statements = policyFor(services, { readOnly: false }).Statement.filter(({ Sid, Action }) =>
    Action.some((action) => /PassRole/.test(action) || (/ServiceLinkedRole/.test(action) && !/^iam[A-Z]/.test(Sid))),
  );
  expect(statements).not.toEqual([]);
  expect(statements.filter(({ Condition }) => !Condition)).toEqual([]);
});

test("--services limits the policy, and what it leaves out is said beside the JSON", () => {
  const { stdout, stderr } = iamPolicy("--services", "applicationautoscaling");
  const names = JSON.parse(stdout).Statement.map(({ Sid }) => Sid.replace(/[A-Z].*/, ""));
  expect(new Set(names)).toEqual(new Set(["applicationautoscaling"]));
  expect(stderr).toContain("ecs:UpdateService");
});

const grantsOf = (policies) =>
  policies
    .flatMap(({ Statement }) =>
      Statement.flatMap(({ Action, Condition }) => Action.map((action) => JSON.stringify([action, Condition]))),
    )
    .sort();

test("a policy that IAM would refuse is printed as managed policies that together allow the same", () => {
  const { stdout, stderr } = iamPolicy("--services", services.map(({ name }) => name).join());
  const lines = stdout.trim().split("\n");
  expect(lines.filter(({ length }) => length > 6144)).toEqual([]);
  expect(grantsOf(lines.map((line) => JSON.parse(line)))).toEqual(grantsOf([policyFor(services, { readOnly: false })]));
  expect(stderr).toContain(`these are ${lines.length} managed policies`);
  expect(iamPolicy("--services", "sqs").stderr).toBe("");
});

test("a statement that is too large by itself is divided", () => {
  const Action = Array.from({ length: 900 }, (_none, index) => `service:Action${index}`);
  const policy = { Version: "2012-10-17", Statement: [{ Sid: "All", Effect: "Allow", Action, Resource: "*" }] };
  const parts = splitPolicy(policy);
  expect(Math.max(...parts.map(sizeOf))).toBeLessThanOrEqual(6144);
  expect(grantsOf(parts)).toEqual(grantsOf([policy]));
});

test("the policy for all of AWS leaves out the services that must be named", () => {
  expect(iamPolicy("--services", "aws").stdout).not.toMatch(/rbin:|cloudformation:/);
});

test("an unknown service is refused, with the known ones", () => {
  expect(iamPolicy("--services", "sqz")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("sqs"),
  });
});
