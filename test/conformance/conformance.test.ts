import { execFileSync } from "node:child_process";
import { describe, expect, test, vi } from "vitest";
import { MOORLINE } from "../../dev/lab/operator.ts";
import { awsKinds } from "../../src/clouds/aws/catalog.ts";
import { permissionsOf } from "../../src/clouds/aws/permissions.ts";
import { useWorld } from "../support/world.ts";
import { uncoveredPaths } from "./coverage.ts";
import type { Fixture } from "./fixture.ts";
import { STEPS } from "./steps.ts";
import { actionsOf, Trial } from "./trial.ts";

const fixtures = import.meta.glob<Fixture>("./fixtures/*.ts", { eager: true, import: "fixture" });

vi.setConfig({ maxConcurrency: 8 });

const world = useWorld({ services: ["aws"] });

for (const kind of awsKinds) {
  const file = `./fixtures/${kind.service.name}-${kind.kind.toLowerCase()}.ts`;
  const fixture = fixtures[file];
  const variants = Object.keys(fixture?.variants ?? {});

  describe.concurrent(`${kind.service.name} ${kind.kind}`, () => {
    test("has a fixture that covers every field, or says why not", async () => {
      expect(variants, `the variants in ${file}`).not.toEqual([]);
      const trials = await Promise.all(variants.map((variant) => Trial.prepare(world, kind, fixture, variant)));
      expect(await uncoveredPaths(trials)).toEqual(Object.keys(fixture.excused ?? {}).sort());
    });

    for (const variant of variants) {
      for (const { name, needs, run } of STEPS.filter(({ once }) => !once || variant === variants[0])) {
        test(`${variant}: ${name}`, async ({ skip }) => {
          const prepare = () => Trial.prepare(world, kind, fixture, variant);
          const trial = await prepare();
          skip(needs !== undefined && !trial.variant[needs], `it has no ${needs}`);
          await run(trial, prepare);
        });
      }
    }
  });
}

/** Calls that the operator can make, and why no step above leads to them. */
const NOT_CALLED = {
  "iam:DeletePolicyVersion": "Only a sixth version, or deleting a policy that was edited, calls it",
  "kms:CancelKeyDeletion": "Only restoring a key that is scheduled for deletion calls it",
  "kms:EnableKey": "Only restoring a key that is scheduled for deletion calls it",
  "kms:UpdateKeyDescription":
    "The API server refuses an edit of the description, so only its drift or adoption calls it",
  "secretsmanager:RestoreSecret": "Only restoring a secret that is scheduled for deletion calls it",
};

// It is not concurrent, so it starts when every step above has ended.
describe("the policy that iam-policy prints", () => {
  // The operator only asks STS who it is, which needs no permission.
  const calls = () => world.lab.proxy.calls.filter(({ action }) => action !== "GetCallerIdentity");
  const without = (actions: string[], others: string[]) => actions.filter((action) => !others.includes(action));

  /** An action under a condition is not allowed for the operator's own calls. */
  function allowedBy(flags: string[], { conditionally = false } = {}): string[] {
    const printed = execFileSync(process.execPath, [MOORLINE, "iam-policy", ...flags], { stdio: "pipe" });
    const statements = JSON.parse(String(printed)).Statement;
    return statements.filter(({ Condition }) => conditionally || !Condition).flatMap(({ Action }) => Action);
  }

  test("allows every call that was made", () => {
    expect(calls()).not.toEqual([]);
    expect(without(actionsOf(calls()), allowedBy([]))).toEqual([]);
  });

  test("with --read-only, allows every read and no write", () => {
    const allowed = allowedBy(["--read-only"], { conditionally: true });
    const [reads, writes] = [false, true].map((wanted) => actionsOf(calls().filter(({ write }) => write === wanted)));
    expect(without(reads, allowed)).toEqual([]);
    expect(allowed.filter((action) => writes.includes(action) || !/:(Get|List|Describe)/.test(action))).toEqual([]);
  });

  test("allows nothing that was not called, unless a reason is given", () => {
    const allowed = allowedBy([], { conditionally: true });
    const implied = awsKinds.flatMap(({ service }) => permissionsOf(service).implied ?? []);
    const explained = [...Object.keys(NOT_CALLED), ...implied.flatMap(({ actions }) => actions)];
    expect(without(allowed, [...actionsOf(calls()), ...explained])).toEqual([]);
    expect(without(Object.keys(NOT_CALLED), allowed), "reasons for actions that are not allowed").toEqual([]);
  });
});
