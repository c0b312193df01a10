import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { exercisedOf } from "../../scripts/reference/exercised.ts";
import { actionOf, policyFor } from "../../src/clouds/aws/permissions.ts";
import { listKinds, loadKinds } from "../../src/registry/registry.ts";
import { isWithin } from "../../src/util/json.ts";
import { checkRequests } from "../support/in-process/request-check.ts";
import { uniqueName } from "../support/world.ts";
import { describeSteps, isShort, useBackend } from "./backend.ts";
import { ConformanceRun } from "./conformance-run.ts";
import { exercisedBy, uncoveredPaths } from "./coverage.ts";
import { ackKinds, fixtures, kinds, services, WORLD } from "./kinds.ts";
import { installTargets } from "./references.ts";
import { stepsOf } from "./steps.ts";

const world = useBackend(WORLD, 24);
beforeAll(() => installTargets(world, kinds));

beforeAll(() => checkRequests(services, world.lab.model.violations));
const givenWholeSpec = [...fixtures.values()].flatMap((fixture) => fixture.givenWholeSpec ?? []);
afterEach(() => {
  const isIntended = (fault: string) => givenWholeSpec.includes(/^(\w+)\.\w+ is not in the model$/.exec(fault)?.[1]);
  const faults = world.lab.model.violations.splice(0).filter((fault) => !isIntended(fault));
  expect([...new Set(faults)], "requests that AWS would refuse").toEqual([]);
});

const cases = [...fixtures].map(([kind, fixture]) => ({ kind, fixture, runs: [] }));
const served = (await loadKinds(listKinds(WORLD.services))).map(({ kind }) => kind.service);
const lineOf = ({ action, status, body }) => `${status} ${action} ${body.slice(0, 300)}`;
const titleOf = ({ kind }) => `${kind.service.name} ${kind.kind}`;

describeSteps("steps", () => {
  for (const { kind, fixture, runs } of cases) {
    for (const [name, check] of Object.entries(fixture.cases ?? {}))
      test(`${titleOf({ kind })}: ${name}`, () => check(uniqueName("case"), world));
    for (const { variant, name, check } of stepsOf(kind, fixture)) {
      test(`${titleOf({ kind })}, ${variant}: ${name}`, async ({ onTestFailed }) => {
        const calls = world.watchCalls();
        onTestFailed(() => console.error(["The last calls to AWS:", ...calls().slice(-15).map(lineOf)].join("\n")));
        const run = await ConformanceRun.prepare(world, kind, fixture, variant);
        runs.push(run);
        await check(run);
      });
    }
  }
});

// What follows starts when every step has ended. Only all of the steps together cover every field.
for (const { kind, fixture, runs } of isShort ? [] : cases) {
  test(`${titleOf({ kind })} had every field covered, or says why not`, () => {
    const [uncovered, excused] = [uncoveredPaths(kind, runs), Object.keys(fixture.excused ?? {})];
    expect(
      uncovered.filter((path) => !excused.some((each) => isWithin(path, each))),
      "paths that no step set, edited or saw; cover them in the example, or list them under its `excused`",
    ).toEqual([]);
    expect(
      excused.filter((each) => !uncovered.some((path) => isWithin(path, each))),
      "needless excuses",
    ).toEqual([]);
  });

  test(`${titleOf({ kind })} has the fields that \`make exercised\` recorded`, () => {
    const { stock, patched, ...recorded } = exercisedOf(kind.service.name, kind.kind);
    const specs = runs.map(({ variant }) => variant.spec);
    expect({ ...recorded, set: [...stock, ...patched].sort() }).toEqual(exercisedBy(kind, fixture, specs));
  });
}

describe.each(services)("the policy that iam-policy prints for $name", (service) => {
  const without = (actions: string[], others: string[]) => actions.filter((action) => !others.includes(action));
  const calledBy = (matches) => {
    const calls = world.lab.proxy.calls.filter((call) => matches(call) && isCallOf(service, call));
    return [...new Set(calls.map(({ action }) => actionOf(service, action)))];
  };
  /** An action under a condition is not allowed for the operator's own calls. */
  const allowedFor = (purpose) =>
    policyFor([service], purpose).Statement.flatMap(({ Condition, Action }) => (Condition ? [] : Action));

  test("allows every call that was made", () => {
    expect(calledBy(({ write }) => write)).not.toEqual([]);
    expect(
      without(
        calledBy(({ write }) => write),
        allowedFor({}),
      ),
    ).toEqual([]);
    expect(
      without(
        calledBy(({ write }) => !write),
        allowedFor({ import: true }),
      ),
    ).toEqual([]);
  });

  test("with --import, allows no write", () => {
    expect(
      allowedFor({ import: true }).filter(
        (action) => !/:(Get|List|Describe|BatchGet|GET$)|^cassandra:Select$/.test(action),
      ),
    ).toEqual([]);
  });

  const own = cases.filter(({ kind }) => kind.service === service);
  // Only all steps of all of a service's kinds together make all of its calls.
  if (isShort || own.length < ackKinds.filter((kind) => kind.service === service.name).length) return;

  test("allows nothing that was not called, unless a reason is given", () => {
    const { reads, lists = [], writes } = service.permissions;
    const excused = own.flatMap(({ fixture }) => Object.keys(fixture.notCalled ?? {}));
    const expected = without([...reads, ...lists, ...writes], excused).map((each) => actionOf(service, each));
    expect(
      without(
        expected,
        calledBy(() => true),
      ),
      "actions that no step called; if every step passed, extend the example, or list the operations under its `notCalled`",
    ).toEqual([]);
    expect(without(excused, [...reads, ...lists, ...writes]), "reasons for what is not allowed").toEqual([]);
  });
});

/** Where services share a signing name, as RDS and DocumentDB do, a call that only another one's policy has is that one's. */
function isCallOf(service, call) {
  const signs = ({ actionPrefix }) => (actionPrefix === "cloudwatch" ? "monitoring" : actionPrefix) === call.service;
  const has = ({ permissions: { reads, lists = [], writes } }) => [...reads, ...lists, ...writes].includes(call.action);
  return signs(service) && (has(service) || !served.some((other) => signs(other) && has(other)));
}
